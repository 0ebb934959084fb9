"""Wizards and items belong to addresses, as tickets do. They change only under the collection's lock."""

from functools import cached_property

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from engine.models import Record
from race import art, economy, names
from race.rules import equipment
from race.traits import name_of, traits_of


class Wizard(models.Model):
    key = models.CharField(max_length=50, unique=True, help_text="Its minter, and their count of wizards.")
    token_id = models.PositiveSmallIntegerField(
        null=True, blank=True, unique=True, help_text="Empty if a reorganisation has undone its minting."
    )
    kind = models.PositiveSmallIntegerField()
    look = models.PositiveBigIntegerField()
    owner = models.CharField(max_length=42, blank=True, db_index=True)
    xp = models.PositiveIntegerField(default=0)
    price_units = models.PositiveBigIntegerField(default=0, help_text="In tokens, while it is for sale.")
    offer_number = models.PositiveBigIntegerField(default=0)
    is_unannounced = models.BooleanField(default=True, help_text="Marketplaces are to read it again.")

    def __str__(self) -> str:
        return name_of(self.artwork)

    def get_absolute_url(self) -> str:
        return reverse("wizard", args=[self.token_id or 0])

    @property
    def level(self) -> int:
        return economy.level_of(self.xp)

    @cached_property
    def artwork(self) -> art.Artwork:
        return art.wizard(self.kind, self.look, self.level)

    @property
    def shown_traits(self) -> dict[str, str]:
        return traits_of(self.artwork)

    @property
    def picture(self) -> str:
        return reverse("wizard_picture", args=[self.kind, self.look, self.level])

    @property
    def kind_name(self) -> str:
        return str(names.WIZARDS[self.kind])

    @property
    def slots(self) -> "list[Item | None]":
        """Its broom and its two spells."""
        worn = {item.slot: item for item in self.items.all()}
        return [worn.get(slot) for slot in economy.SLOTS]

    @property
    def power(self) -> int:
        return economy.power_of(*(item.effect if item else None for item in self.slots))


class Draw(models.Model):
    """A secret whose commitment its player can see before they summon. It has a record once it is used."""

    id = models.UUIDField(primary_key=True)
    address = models.CharField(max_length=42)
    secret = models.BinaryField()
    record = models.OneToOneField(Record, models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["address"], condition=Q(record=None), name="one_next_draw")
        ]

    def __str__(self) -> str:
        return str(self.pk)


class Item(models.Model):
    class Place(models.TextChoices):
        SITE = "site", _("On the site")
        LEAVING = "leaving", _("Being minted")
        CHAIN = "chain", _("Minted")
        BURNT = "burnt", _("Burnt")

    is_spell = models.BooleanField()
    kind = models.PositiveSmallIntegerField()
    affinity = models.PositiveSmallIntegerField()
    strength = models.PositiveSmallIntegerField()
    level = models.PositiveSmallIntegerField()
    look = models.PositiveBigIntegerField()
    draw = models.ForeignKey(Draw, models.PROTECT, null=True, blank=True, related_name="items")
    owner = models.CharField(max_length=42, db_index=True)
    place = models.CharField(max_length=10, choices=Place, default=Place.SITE)
    wizard = models.ForeignKey(Wizard, models.PROTECT, null=True, blank=True, related_name="items")
    slot = models.PositiveSmallIntegerField(null=True, blank=True)
    price_units = models.PositiveBigIntegerField(default=0, help_text="In MW, while it is on the market.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["wizard", "slot"], name="one_item_per_slot"),
            models.CheckConstraint(
                condition=Q(price_units=0) | Q(place="site", wizard=None), name="listed_item_is_free"
            ),
        ]
        indexes = [models.Index(fields=["price_units"], condition=Q(price_units__gt=0), name="listed_items")]

    def __str__(self) -> str:
        return name_of(self.artwork)

    def get_absolute_url(self) -> str:
        return reverse("item", args=[self.pk])

    @property
    def traits(self) -> economy.Traits:
        return economy.Traits(*(getattr(self, name) for name in economy.Traits._fields))

    @property
    def effect(self) -> int:
        """A broom's speed in thousandths, or a spell's power as a percentage."""
        return (equipment.spell_power if self.is_spell else equipment.broom_speed)(self.strength, self.level)

    @property
    def bonus_percent(self) -> float:
        return self.effect - 100 if self.is_spell else (self.effect - 1000) / 10

    @cached_property
    def artwork(self) -> art.Artwork:
        if self.is_spell:
            return art.spell(self.kind, self.affinity, self.look, self.strength, self.level)
        return art.broom(self.look, self.strength, self.level)

    @property
    def shown_traits(self) -> dict[str, str]:
        return traits_of(self.artwork)

    @property
    def picture(self) -> str:
        return reverse("item_picture", args=list(map(int, self.traits)))

    @property
    def rarity(self) -> int:
        return art.rarity(self.strength)

    @property
    def rarity_name(self) -> str:
        return str(names.RARITIES[self.rarity])

    @property
    def kind_name(self) -> str:
        return str(names.SPELLS[self.kind] if self.is_spell else _("Broom"))

    @property
    def affinity_name(self) -> str:
        return str(names.AFFINITIES[self.affinity]) if self.is_spell else ""

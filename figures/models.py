from django.conf import settings
from django.db import models


class Measure(models.TextChoices):
    VISITS = "visits"
    ACTIVE = "active"
    # These count on the day of the player's sign-up.
    SIGN_UPS = "sign_ups"
    FIRST_GAME = "first_game"
    FIRST_WALLET = "first_wallet"
    FIRST_STAKE = "first_stake"
    BACK_1 = "back_1"
    BACK_7 = "back_7"
    BACK_30 = "back_30"
    # These have a game.
    GAMES = "games"
    STAKES = "stakes"
    STAKED_UNITS = "staked_units"
    # These are in units.
    RETURNED_UNITS = "returned_units"
    AUTHOR = "author"
    TREASURY = "treasury"
    FUND = "fund"


RETURNS = {1: Measure.BACK_1, 7: Measure.BACK_7, 30: Measure.BACK_30}
RECIPIENTS = (Measure.AUTHOR, Measure.TREASURY, Measure.FUND)


class Tally(models.Model):
    """One measure's sum for one day. It names nobody, so it outlasts a closed account."""

    day = models.DateField()
    measure = models.CharField(max_length=20, choices=Measure)
    game_key = models.CharField(max_length=20, blank=True)
    value = models.BigIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["day", "measure", "game_key"], name="one_tally")]

    def __str__(self) -> str:
        return f"{self.day} {self.measure} {self.game_key}"


class Figures(Tally):
    """Gives the page its place in the admin, and its permission."""

    class Meta:
        proxy = True
        default_permissions = ["view"]
        verbose_name = verbose_name_plural = "figures"


class SignUp(models.Model):
    """A person's account, and which of its first steps have been counted."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    day = models.DateField()
    first_game = models.BooleanField(default=False)
    first_wallet = models.BooleanField(default=False)
    first_stake = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Sign-up {self.pk}"


class ActiveDay(models.Model):
    """A day on which an account finished a game. Like the game, it stays when the account is closed."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    day = models.DateField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="one_active_day")]

    def __str__(self) -> str:
        return f"{self.player_id} on {self.day}"


class GuestLogin(models.Model):
    """An account that has taken over a guest's games, which are yet to be counted as its own."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Guest login {self.pk}"


class Cursor(models.Model):
    """How far one table has been counted.

    Rows do not commit in the order of their ids, so an id is counted only a while after it was first seen.
    """

    table = models.CharField(max_length=20, primary_key=True)
    counted_id = models.BigIntegerField(default=0)
    safe_id = models.BigIntegerField(default=0, help_text="Every row up to this one has been committed.")
    seen_id = models.BigIntegerField(default=0)
    seen_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.table

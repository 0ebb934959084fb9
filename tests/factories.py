import factory

from players.models import Player

PASSWORD = "twelve-tiny-otters"


class PlayerFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Player

    username = factory.Sequence(lambda n: f"player{n}")
    email = factory.LazyAttribute(lambda player: f"{player.username}@example.com")
    password = factory.django.Password(PASSWORD)

import factory
from allauth.account.models import EmailAddress

from players.models import Player

PASSWORD = "twelve-tiny-otters"


class PlayerFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Player
        skip_postgeneration_save = True

    username = factory.Sequence(lambda n: f"player{n}")
    email = factory.LazyAttribute(lambda player: f"{player.username}@example.com")
    password = factory.django.Password(PASSWORD)

    @factory.post_generation
    def confirmed(self, create, confirmed):
        if create and self.email and confirmed is not False:
            EmailAddress.objects.create(user=self, email=self.email, primary=True, verified=True)

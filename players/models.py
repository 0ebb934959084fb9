from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower


class Player(AbstractUser):
    preferences = models.JSONField(default=dict, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="one_player_per_name")]

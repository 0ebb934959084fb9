from django.db import models


class Binding(models.Model):
    """The one chain and deployment that this database belongs to. Its balances mean nothing on any other."""

    is_practice = models.BooleanField()
    chain_id = models.PositiveBigIntegerField()
    genesis = models.CharField(max_length=66)
    launcher = models.CharField(max_length=42)
    first_block = models.PositiveBigIntegerField()
    play_money = models.BooleanField()
    addresses = models.JSONField()
    bound_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_binding")]

    def __str__(self) -> str:
        return f"{self.launcher} on chain {self.chain_id}"

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("fairplay", "0001_initial"),
        ("game", "0003_payouts"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="hold",
            name="holds_a_run_or_a_prize",
        ),
        migrations.RemoveIndex(
            model_name="hold",
            name="open_holds",
        ),
        migrations.RenameField(model_name="hold", old_name="release_at", new_name="due_at"),
        migrations.AlterField(
            model_name="hold", name="due_at", field=models.DateTimeField(verbose_name="decide by")
        ),
        migrations.AddField(
            model_name="hold",
            name="is_strong",
            field=models.BooleanField(default=False, help_text="If nobody decides it is void, not released."),
        ),
        migrations.AddField(
            model_name="hold",
            name="payout",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="holds",
                to="game.payout",
            ),
        ),
        migrations.AddField(
            model_name="hold",
            name="reminded_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="fairplaysettings",
            name="hold_hours",
            field=models.PositiveSmallIntegerField(
                default=72,
                help_text=(
                    "A weak sign's hold is released after this, if nobody decides. It keeps the time it "
                    "began with."
                ),
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(720),
                ],
            ),
        ),
        migrations.AlterField(
            model_name="hold",
            name="status",
            field=models.CharField(
                choices=[
                    ("held", "Held"),
                    ("released", "Released"),
                    ("void", "Void"),
                    ("banned", "Void, and the player banned"),
                    ("cancelled", "Cancelled, with refunds"),
                ],
                default="held",
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="hold",
            index=models.Index(condition=models.Q(("status", "held")), fields=["due_at"], name="open_holds"),
        ),
    ]

from django.apps import AppConfig
from django.contrib.admin.options import BaseModelAdmin
from django.contrib.auth.signals import user_logged_in
from django.db import models


class SiteConfig(AppConfig):
    name = "ops"
    label = "fifsite"  # in its tables' names, its permissions and the admin's addresses
    verbose_name = "Site"

    def ready(self) -> None:
        from core import deadlines
        from ops import watchdog
        from ops.moderation import relatives
        from wallet.fields import WholeField

        # A large ledger takes long to audit.
        deadlines.register_chore("ops.audit", watchdog.audit_if_due, every_s=60, lease_s=900)
        deadlines.register_chore("ops.forget_networks", relatives.forget_old, every_s=3600)
        user_logged_in.connect(relatives.note_login)

        # Every admin page reads numbers as the players' forms do. Django's own field takes 1.000 for 1.
        whole = {"form_class": WholeField, "widget": WholeField.widget}
        BaseModelAdmin.formfield_overrides = {models.IntegerField: whole, models.BigIntegerField: whole}

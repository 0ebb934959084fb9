from django.apps import AppConfig
from django.contrib.admin.options import BaseModelAdmin
from django.db import models


class SiteConfig(AppConfig):
    name = "fifsite"
    verbose_name = "Site"

    def ready(self) -> None:
        from wallet.fields import WholeField

        # Every admin page reads numbers as the players' forms do. Django's own field takes 1.000 for 1.
        whole = {"form_class": WholeField, "widget": WholeField.widget}
        BaseModelAdmin.formfield_overrides = {models.IntegerField: whole, models.BigIntegerField: whole}

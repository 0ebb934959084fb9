from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from players.first_staff import first_staff_path


class Command(BaseCommand):
    help = "Prints a one-time link that makes the first staff account."

    def handle(self, *args: Any, **options: Any) -> None:
        if not (path := first_staff_path()):
            raise CommandError("This site has a staff account already. Staff can add more in the admin.")
        self.stdout.write(settings.SITE_URL + path)

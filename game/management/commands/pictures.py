import sys
import time
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import closing
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError
from django.db.models import Q
from django.utils import timezone
from tqdm import tqdm

from core.refusals import Refusal
from game.pictures import editions, stockpile, unsplash
from game.pictures.credits import plain
from game.pictures.folder import import_folder
from game.pictures.models import Bank, UnsplashFill
from game.pictures.unsplash_api import Api
from game.rules import MAX_DIFFICULTY

MAX_COUNT = 10_000


class Command(BaseCommand):
    help = "Lists, imports and chooses the banks of pictures that games are dealt from."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action")
        actions.add_parser("list", help="show the banks (the default)")

        folder = actions.add_parser("folder", help="import a folder of photos and play with it")
        folder.add_argument("folder", metavar="DIR", type=Path)
        folder.add_argument("--credits", metavar="FILE", type=Path, help="a CSV (default: DIR/credits.csv)")
        folder.add_argument("--name", default="", help="the bank's name (default: the folder's)")
        folder.add_argument("--name-skipped", dest="all", action="store_true", help="name every skipped file")

        fill = actions.add_parser("unsplash", help="import from Unsplash, or carry on doing so")
        fill.add_argument("--key", help="the access key (default: FIF_UNSPLASH_KEY)")
        fill.add_argument(
            "--count", type=count, help=f"photos wanted (default: as before, or {MAX_DIFFICULTY})"
        )
        fill.add_argument("--no-wait", action="store_true", help="stop at the hourly limit")

        actions.add_parser("paint", help="paint every card of the staked bank into the data folder")

        use = actions.add_parser("use", help="deal new games from this bank")
        use.add_argument("bank", metavar="BANK")

    def handle(self, *args: Any, **options: Any) -> None:
        if isinstance(sys.stdout, TextIOWrapper):
            # A file name that the terminal cannot spell must not stop an import.
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            call_command("migrate", interactive=False, verbosity=0)
            editions.install_builtin()
            match options["action"]:
                case "folder":
                    self.from_folder(options["folder"], options["credits"], options["name"], options["all"])
                case "unsplash":
                    self.from_unsplash(options["key"], options["count"], wait=not options["no_wait"])
                case "use":
                    self.use(plain(options["bank"]))
                case "paint":
                    self.stdout.write(f"{stockpile.paint_all(editions.staked_edition())} cards are painted.")
                case _:
                    self.list_banks()
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        except OperationalError as error:
            raise CommandError(f"Cannot use the database: {str(error).splitlines()[0]}") from error
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename or 'a file'}: {error.strerror}.") from error
        except KeyboardInterrupt:
            raise CommandError("Stopped. Run the same command to carry on.", returncode=130) from None

    def list_banks(self) -> None:
        in_use = editions.solo_edition().bank
        banks = list(Bank.objects.order_by("pk"))
        width = max(len(bank.slug) for bank in banks)
        for bank in banks:
            edition = bank.editions.order_by("number").last()
            facts = f"{edition.size:,} pictures, edition {edition.number}" if edition else "no edition yet"
            self.stdout.write(f"{bank.slug:{width}}  {bank.name}: {facts}{' (in use)' * (bank == in_use)}")
        for fill in UnsplashFill.objects.all():
            self.stdout.write(f"Unsplash: {unsplash.progress(fill)}")

    def use(self, name: str) -> None:
        bank = Bank.objects.filter(slug=name).first()
        bank = bank or Bank.objects.filter(Q(slug__iexact=name) | Q(name__iexact=name)).first()
        if not bank:
            slugs = ", ".join(Bank.objects.order_by("pk").values_list("slug", flat=True))
            raise Refusal(f'There is no bank "{name}". Choose one of: {slugs}.')
        editions.choose(bank, now=timezone.now())
        self.say_what_is_in_use()

    def from_folder(self, folder: Path, credits_file: Path | None, name: str, name_all: bool) -> None:
        import_folder(
            folder,
            credits_file=credits_file,
            name=name,
            name_all_skipped=name_all,
            now=timezone.now(),
            note=self.note,
            progress=partial(tqdm, desc="Reading", unit=" files", leave=False, disable=None),
        )
        self.say_what_is_in_use()

    def from_unsplash(self, key: str | None, wanted: int | None, *, wait: bool) -> None:
        key = (settings.UNSPLASH_KEY if key is None else key).strip()
        if not key:
            raise Refusal("Give your Unsplash access key with --key, or set FIF_UNSPLASH_KEY.")
        with closing(Api(key)) as api:
            self.fill(api, wanted, wait=wait)
        fill = unsplash.current_fill()
        self.stdout.write(f"Unsplash: {unsplash.progress(fill)}")
        self.say_what_is_in_use()
        if not fill.is_full():
            self.stdout.write("Run the same command then to carry on.")
        elif editions.solo_edition().bank != fill.bank:
            self.stdout.write("To play with the photos: fif pictures use unsplash")

    def fill(self, api: Api, wanted: int | None, *, wait: bool) -> None:
        wanted_before = unsplash.current_fill().wanted
        unsplash.resume(wanted=wanted or wanted_before)
        fill = unsplash.current_fill()
        with tqdm(desc="Unsplash", unit=" photos", total=fill.wanted, initial=fill.taken()) as bar:

            def show(fill: UnsplashFill) -> None:
                bar.update(fill.taken() - bar.n)

            while True:
                stop = unsplash.take_turn(api, on_progress=show)
                show(fill := unsplash.current_fill())
                if stop and stop.pause == UnsplashFill.Pause.WRONG_KEY:
                    UnsplashFill.objects.update(wanted=wanted_before)
                if stop and stop.pause != UnsplashFill.Pause.LIMITED:
                    bar.leave = False
                    raise Refusal(f"{stop} {advice(fill)}")
                if fill.is_full() or (fill.pause == UnsplashFill.Pause.LIMITED and not wait):
                    return
                if stop:
                    self.note(f"{unsplash.progress(fill)} Waiting; Ctrl+C loses nothing.")
                if fill.pause or fill.claimed_until:
                    time.sleep(5)

    def note(self, line: str) -> None:
        with tqdm.external_write_mode():
            self.stdout.write(line)

    def say_what_is_in_use(self) -> None:
        edition = editions.solo_edition()
        line = f"New games use {edition.bank}: {edition.size:,} pictures, edition {edition.number}."
        self.stdout.write(line + f" The level stops at {edition.size:,}." * (edition.size < MAX_DIFFICULTY))


def advice(fill: UnsplashFill) -> str:
    if fill.pause == UnsplashFill.Pause.WRONG_KEY:
        return "Give the application's Access Key, not its Secret Key."
    if fill.pause == UnsplashFill.Pause.DRY and fill.taken() < editions.MIN_PICTURES:
        return f"Too few pictures: a bank needs at least {editions.MIN_PICTURES}, and it has {fill.taken()}."
    if fill.pause == UnsplashFill.Pause.DRY:
        return f"To play with the {fill.taken():,} so far: fif pictures use unsplash"
    return "Run the same command later to carry on."


def count(text: str) -> int:
    if not (text.strip().isdecimal() and editions.MIN_PICTURES <= int(text) <= MAX_COUNT):
        raise ArgumentTypeError(f"give a whole number from {editions.MIN_PICTURES} to {MAX_COUNT}")
    return int(text)

"""What the games that deal pictures have in common."""

from collections.abc import Sequence
from datetime import datetime
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from engine.fairplay import flagging
from engine.games import GameType
from engine.models import Game, Run
from engine.rules import Move, Sign, Terms
from engine.runs import log
from game import rules
from game.cheats import detection
from game.cheats.detection import Look
from game.cheats.plot import plot_of
from game.pictures import editions
from game.pictures.models import Bank, Edition
from game.screen import gallery_of

FOULS: dict[str, StrOrPromise] = {
    rules.Foul.LOCKED: _("After a wrong drop, moves are locked for a second."),
    rules.Foul.TOO_SOON: _("At most one shuffle every 250 ms."),
}


class WithPictures(GameType):
    prefix = ""
    score_scale = 100
    has_finds = True
    resists_programs = True
    min_pictures = editions.MIN_PICTURES

    def looks(self, run: Run, moves: Sequence[Move]) -> list[Look]:
        raise NotImplementedError

    def terms(self, *, is_staked: bool) -> Terms:
        return self.terms_for(editions.staked_edition() if is_staked else editions.solo_edition())

    def packs(self) -> dict[str, str]:
        packs = {row[0]: row[1] for row in editions.pack_names(self.min_pictures)}
        is_only_the_usual = len(packs) == 1 and editions.staked_edition().bank.slug in packs
        return {} if is_only_the_usual else packs

    def pack_terms(self, pack: str) -> Terms | None:
        edition = editions.pack_edition(pack, self.min_pictures)
        return self.terms_for(edition) if edition else None

    def pack_name(self, pack: str) -> str:
        return Bank.objects.filter(slug=pack).values_list("name", flat=True).first() or ""

    def terms_for(self, edition: Edition) -> Terms:
        bank: dict[str, Any] = {"edition": edition.pk, "bank_size": edition.size}
        bank |= {"tiers": edition.tiers} if edition.tiers else {}
        return bank | {"first_difficulty": rules.FIRST_DIFFICULTY, "fixed_clock_s": None}

    def record_terms(self, game: Game) -> dict[str, Any]:
        return {
            "bank": bank_of(game),
            "first_difficulty": game.terms["first_difficulty"],
            "fixed_clock_s": game.terms["fixed_clock_s"],
        }

    def signs(self, run: Run, moves: Sequence[Move], *, ended_at: datetime) -> list[Sign]:
        assert run.player is not None
        looks = self.looks(run, moves)
        is_telling = len(detection.find_times_ms(looks)) >= detection.FEWEST_FINDS
        earlier = flagging.earlier_runs(run.player, run, before=ended_at) if is_telling else []
        return detection.judge(looks, [looks_of(each) for each in earlier])

    def comparable_runs(self) -> Q:
        return Q(result__finds__gte=detection.FEWEST_FINDS)

    def evidence_context(self, run: Run) -> dict[str, Any]:
        return {"plot": plot_of(looks_of(run))}

    def replay_context(self, game: Game, moves: Sequence[Sequence[Move]]) -> dict[str, Any]:
        drops = max(sum(move.kind == "drop" for move in own) for own in moves)
        levels = min(game.terms["first_difficulty"] + drops, game.terms["bank_size"], rules.MAX_DIFFICULTY)
        return {"table": None, "pictures": first_pictures(game, levels)}


def bank_of(game: Game) -> dict[str, Any]:
    """As a record has it."""
    edition = editions.edition_of(game.terms["edition"])
    bank = {"name": edition.bank.slug, "edition": edition.number, "size": edition.size}
    return bank | ({"tiers": edition.tiers} if edition.tiers else {})


def first_pictures(game: Game, count: int) -> list[dict[str, str]]:
    order = gallery_of(game).order
    return [{"url": order[place].image_url, "title": order[place].shown_title} for place in range(count)]


# A sealed log never changes, and a run is looked at again with each of its player's next runs.
@cached(LRUCache(200_000, getsizeof=lambda looks: len(looks) + 1), key=lambda run: run.pk, lock=Lock())
def looks_of(run: Run) -> list[Look]:
    game_type = run.game.game_type
    assert isinstance(game_type, WithPictures)
    return game_type.looks(run, log.moves_of(run))

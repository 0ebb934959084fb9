from operator import attrgetter

from django.utils.translation import gettext_lazy as _

from engine.models import Mode
from progress.milestones import Milestone, Track, wins_in


def _within(limit_ms: int) -> Track:
    return Track(f"within-{limit_ms}", "bolt", lambda stats: stats.fastest_find_ms in range(limit_ms + 1))


FINDS = Track("finds", "eye", attrgetter("finds"))
LEVEL = Track("level", "flag", attrgetter("highest_level"))

MILESTONES = [
    Milestone(FINDS, 5, _("Seeing double"), _("Find 5 twins"), "hints-2"),
    Milestone(FINDS, 100, _("Sharp eyes"), _("Find 100 twins"), "card_back-beach"),
    Milestone(FINDS, 1000, _("Hawk"), _("Find 1,000 twins"), "hints-20"),
    Milestone(LEVEL, 20, _("Warming up"), _("Reach level 20 in a game"), "boosts-1"),
    Milestone(LEVEL, 50, _("Deep in the deck"), _("Reach level 50 in a game"), "hints-5"),
    Milestone(LEVEL, 100, _("Needle finder"), _("Reach level 100 in a game"), "card_back-elements"),
    Milestone(LEVEL, 200, _("Haystack"), _("Reach level 200 in a game"), "boosts-10"),
    Milestone(_within(1000), 1, _("Quick draw"), _("Find a twin within 1 second"), "boosts-1"),
    Milestone(_within(600), 1, _("Lightning"), _("Find a twin within 0.6 seconds"), "card_back-racing"),
    Milestone(
        wins_in(Mode.HIGH_SCORE, "crown"),
        1,
        _("Record breaker"),
        _("Beat the High Score"),
        "card_back-treasure",
    ),
]

"""Signs of a program at the broom: Reflect and jumps timed as no hand times them."""

from collections import Counter

from engine.rules import Sign, gettext_noop
from race.rules.state import Race

# Nobody sees a spell and answers it within this many ticks.
INSTANT_TICKS, MIN_REFLECTS = 2, 5
MIN_LEAPS, SAME_PERCENT = 15, 90
NEAR_TICKS = 14


def signs_of(final: Race, seat: int) -> list[Sign]:
    own = [each for each in final.timings if each.seat == seat]
    reactions = [each.ticks for each in own if each.is_reflect]
    leads = Counter(each.ticks for each in own if not each.is_reflect and each.ticks < NEAR_TICKS)
    signs, instant = [], sum(ticks <= INSTANT_TICKS for ticks in reactions)
    if instant >= MIN_REFLECTS and 100 * instant >= SAME_PERCENT * len(reactions):
        text = gettext_noop("Answered %(count)d of %(all)d spells within 0.1 s.")
        signs.append(Sign(text, is_strong=True, values={"count": instant, "all": len(reactions)}))
    same = max(leads.values(), default=0)
    if same >= MIN_LEAPS and 100 * same >= SAME_PERCENT * leads.total():
        text = gettext_noop("Made %(count)d of %(all)d jumps and dives at the same tick before the obstacle.")
        signs.append(Sign(text, is_strong=False, values={"count": same, "all": leads.total()}))
    return signs

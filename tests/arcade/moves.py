from dataclasses import replace

from game.potato import rules


def pairs(terms, state, *, twins=True):
    top, bottom = rules.decks(terms, state)
    return [(t, b) for t in range(6) for b in range(6) if (top[t] == bottom[b]) == twins]


def drop(terms, state, at_ms, *, twins=True, **changes):
    """The holder's drop, aimed at the first hand that may take it; or a shuffle, if the deal has no twin."""
    seat = terms.owners[state.holder]
    if not (slots := pairs(terms, state, twins=twins)):
        return rules.Move(rules.Kind.SHUFFLE, at_ms, seat)
    return replace(
        rules.Move(rules.Kind.DROP, at_ms, seat, *slots[0], rules.targets(terms, state)[0]), **changes
    )

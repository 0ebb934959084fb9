import hashlib
import hmac

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import rules

ZEROS = bytes(32)
seeds = st.binary(min_size=32, max_size=32)
levels = st.integers(8, 1900)
counts = st.integers(0, 500)


def pick_as_written(seed, label, k, n):
    """docs/exact-rules.md, word for word."""
    items = list(range(n))
    for i in range(k):
        digest = hmac.new(seed, f"{label}:{i}".encode(), hashlib.sha256).hexdigest()
        j = i + int(digest, 16) % (n - i)
        items[i], items[j] = items[j], items[i]
    return items[:k]


def test_the_published_example():
    assert rules.deal(ZEROS, 8, 0, 0) == ([0, 2, 3, 5, 4, 7], [7, 3, 0, 6, 4, 5])
    assert rules.clock_seconds(ZEROS, 8, 0) == 46
    assert rules.bank_order(ZEROS, 1900)[:4] == [61, 1648, 1289, 946]


@given(seeds, levels, counts, counts)
def test_a_deal_is_the_published_algorithm(seed, level, attempt, shuffle):
    decks = rules.deal(seed, level, attempt, shuffle)
    for name, deck in zip(("top", "bottom"), decks, strict=True):
        assert deck == pick_as_written(seed, f"{name}:{level}:{attempt}:{shuffle}", 6, level)
        assert len(set(deck)) == 6


@given(seeds, st.integers(8, 2500))
def test_the_order_of_a_bank_is_the_published_algorithm(seed, size):
    assert rules.bank_order(seed, size) == pick_as_written(seed, "bank", min(size, 1900), size)


def test_clocks_take_every_value_from_12_to_76():
    assert {rules.clock_seconds(ZEROS, 8, attempt) for attempt in range(1500)} == set(range(12, 77))


@pytest.mark.parametrize(("level", "chance"), [(11, 1), (100, 0.32), (1900, 0.019)])
def test_twins_are_as_rare_as_the_rules_say(level, chance):
    deals = [rules.deal(ZEROS, level, 0, shuffle) for shuffle in range(4000)]
    assert rules.twin_chance(level) == pytest.approx(chance, rel=0.02)
    assert sum(bool(set(top) & set(bottom)) for top, bottom in deals) / 4000 == pytest.approx(
        chance, rel=0.25
    )


def test_the_seed_joins_the_secret_and_each_seats_bytes_with_zeros_for_missing_ones():
    secret, own = b"s" * 32, b"p" * 16
    assert rules.game_seed(secret, [None, own]) == hashlib.sha256(secret + bytes(16) + own).digest()


def test_a_bank_smaller_than_a_deck_cannot_be_dealt():
    with pytest.raises(ValueError, match="Cannot pick 6 of 5"):
        rules.deal(ZEROS, 5, 0, 0)

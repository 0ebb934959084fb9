from fractions import Fraction
from math import floor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.rules import score_try


@pytest.mark.parametrize(
    ("level", "elapsed_ms", "shuffles", "hundredths"),
    [
        (8, 2000, 0, 8050_00),
        (100, 7500, 4, 99973_33),
        (8, 0, 0, 8400_00),
        (8, 249, 0, 8400_00),
        (8, 2000, 900, 0),
    ],
)
def test_published_scores_and_limits(level, elapsed_ms, shuffles, hundredths):
    assert score_try(level, elapsed_ms, shuffles) == hundredths


@given(st.integers(8, 1900), st.integers(0, 80_000), st.integers(0, 1200))
def test_the_score_is_the_exact_formula_rounded_down(level, elapsed_ms, shuffles):
    seconds = max(Fraction(elapsed_ms, 1000), Fraction(1, 4))
    exact = max(0, 1000 * level + 100 / seconds - 10 * shuffles)
    assert score_try(level, elapsed_ms, shuffles) == floor(exact * 100)

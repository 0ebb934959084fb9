import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.refusals import Refusal
from wallet.addresses import parse_address
from wallet.amounts import MAX_UNITS, format_units, parse_units

# A test vector of EIP-55.
ADDRESS = "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed"


@pytest.mark.parametrize(
    ("typed", "units"),
    [
        (" 5 ", 5_000_000),
        ("5.0", 5_000_000),
        ("5.", 5_000_000),
        ("2,5", 2_500_000),
        (".5", 500_000),
        ("0,125", 125_000),
        ("1.125", 1_125_000),
        ("0.0000010", 1),
        ("1 000", 1_000_000_000),
        ("1\u202f000,5", 1_000_500_000),
        ("1,000.50", 1_000_500_000),
        ("1.000,50", 1_000_500_000),
        ("1,000,000", 10**12),
        ("1.000.000", 10**12),
        ("+٢٥", 25_000_000),
    ],
)
def test_amounts_are_read_as_people_type_them(typed, units):
    assert parse_units(typed) == units


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1,000", "thousands or decimals. Write 1000 or 1\\."),
        ("1.000", "thousands or decimals. Write 1000 or 1\\."),
        ("12.500", "Write 12500 or 12\\.5"),
        ("-5", "negative"),
        ("0.0000001", "6 decimals"),
        ("9" * 13, "too large"),
        ("9" * 5000, "too long"),
        *(
            (typed, "as a number")
            for typed in ("", ".", "five", "1e3", "NaN", "1 5", "1,00,0", "1,000,5", "²")
        ),
    ],
)
def test_other_amounts_are_refused_with_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_units(typed)


@given(st.integers(0, MAX_UNITS))
def test_a_shown_amount_reads_back_exactly(units):
    assert parse_units(format_units(units)) == units


def test_amounts_are_shown_without_trailing_zeros():
    assert [format_units(units) for units in (0, 10_000_000, 18_360_000, -1)] == [
        "0",
        "10",
        "18.36",
        "-0.000001",
    ]


@pytest.mark.parametrize("typed", [ADDRESS, f" {ADDRESS.lower()}\n", ADDRESS.upper()])
def test_an_address_may_be_in_one_case(typed):
    assert parse_address(typed) == ADDRESS


@pytest.mark.parametrize(
    ("typed", "cause"),
    [(ADDRESS.replace("aA", "Aa"), "checksum"), (ADDRESS[:-1], "40 hex"), ("0x" + "0" * 40, "zero")],
)
def test_a_bad_address_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_address(typed)

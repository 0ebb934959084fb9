"""How fees become prizes. Pure, and in whole units."""


def discounted(units: int, percent: int) -> int:
    return units * (100 - percent) // 100


def tour_share(fees_units: int, percent: int) -> int:
    return fees_units * percent // 100

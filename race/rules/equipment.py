"""What a broom or a spell is worth in a race. Its strength is drawn when it is summoned."""

MAX_LEVEL, MAX_STRENGTH = 10, 100
# A broom's speed is in thousandths, and a spell's power is a percentage.
LOAN_BROOM, LOAN_POWER = 1000, 100
# What the highest strength adds to the loan, and what each level after the first adds.
BROOM_FOR_STRENGTH, BROOM_FOR_LEVEL = 10, 2
POWER_FOR_STRENGTH, POWER_FOR_LEVEL = 12, 2


def broom_speed(strength: int, level: int) -> int:
    return LOAN_BROOM + BROOM_FOR_STRENGTH * strength // MAX_STRENGTH + BROOM_FOR_LEVEL * (level - 1)


def spell_power(strength: int, level: int) -> int:
    return LOAN_POWER + POWER_FOR_STRENGTH * strength // MAX_STRENGTH + POWER_FOR_LEVEL * (level - 1)


BEST_BROOM, BEST_POWER = broom_speed(MAX_STRENGTH, MAX_LEVEL), spell_power(MAX_STRENGTH, MAX_LEVEL)

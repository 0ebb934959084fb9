def after_fee(units: int) -> int:
    """What a claim or a redemption pays: less 2%, 4.2% and 2%, each rounded down as the contracts do."""
    return units - sum(units * per_mille // 1000 for per_mille in (20, 42, 20))

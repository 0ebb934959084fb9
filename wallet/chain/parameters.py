"""What is fixed at deployment. docs/contracts.md explains each."""

from dataclasses import dataclass

from wallet.amounts import UNIT

HOUR_S = 3600
DAY_S = 24 * HOUR_S


@dataclass(frozen=True)
class Parameters:
    batch_delay_s: int = HOUR_S
    large_batch_delay_s: int = DAY_S
    daily_cap_units: int = 100_000 * UNIT
    share_cap: int = 100_000
    share_base_units: int = UNIT
    share_step_units: int = UNIT // 1000
    proposal_threshold_units: int = 100 * UNIT
    quorum_percent: int = 10
    quorum_floor_units: int = 1000 * UNIT
    voting_delay_s: int = DAY_S
    voting_period_s: int = 7 * DAY_S
    time_lock_s: int = 2 * DAY_S
    grace_period_s: int = 14 * DAY_S
    spending_percent: int = 25
    payout_percent: int = 4


PRACTICE = Parameters(
    batch_delay_s=0,
    daily_cap_units=10_000_000 * UNIT,
    proposal_threshold_units=UNIT,
    quorum_floor_units=UNIT,
    voting_delay_s=5,
    voting_period_s=60,
    time_lock_s=10,
    grace_period_s=DAY_S,
    spending_percent=50,
    payout_percent=100_000,
)
# A public site's Fund has the usual rules. With those above, one vote takes half of it in 75 seconds.
PUBLIC_PRACTICE = Parameters(batch_delay_s=PRACTICE.batch_delay_s, daily_cap_units=PRACTICE.daily_cap_units)

"""Bots that hold shares, propose and vote. They get their votes by winning, like anyone else."""

import logging
from datetime import datetime

from django.db.models import QuerySet

from dao import figures, text
from dao.demo_texts import GRANT_NUMBER, GRANTS, REASON_AGAINST, REASON_FOR
from dao.mirror import following, states
from dao.models import OPEN, VOTING, Holder, Member, Mirror, Proposal, Support
from dao.payments import Payment, effects_of
from dao.people import Party
from players.models import Player
from wallet.amounts import UNIT
from wallet.binding import site_deployment
from wallet.bridge import indexer
from wallet.chain.client import Call, Reverted
from wallet.chain.deployment import Deployment
from wallet.practice import wallets

logger = logging.getLogger(__name__)

HOLDINGS = (25, 12, 5)
VOTERS = 3


def keep_alive(*, now: datetime) -> None:
    """At most one action a round, since each costs the practice chain a transaction or more."""
    if (mirror := Mirror.objects.filter(is_built=True).first()) is None:
        return
    deployment = site_deployment()
    try:
        if not any(act(deployment, mirror, now) for act in (_vote, _propose, _buy_shares)):
            return
    except Reverted as error:
        logger.info("A bot was too late: %s", error)
    # Or the next round could do the same again.
    indexer.catch_up(deployment, now=now)
    following.catch_up(deployment)
    states.advance(now=now)


def _bots() -> QuerySet[Player]:
    return Player.objects.filter(bot__isnull=False, wallet__is_practice=True).select_related("wallet")


def _voters() -> list[Player]:
    """The bots with the most votes."""
    members = Member.objects.filter(pk__in=_bots().values("wallet__address")).order_by("-weight_units")
    addresses = list(members.values_list("pk", flat=True)[:VOTERS])
    return sorted(
        _bots().filter(wallet__address__in=addresses), key=lambda bot: addresses.index(bot.wallet.address)
    )


def _send(deployment: Deployment, bot: Player, call: Call) -> bool:
    wallets.send(deployment, bot, call)
    return True


def _vote(deployment: Deployment, mirror: Mirror, now: datetime) -> bool:
    for proposal in Proposal.objects.filter(state__in=VOTING).order_by("number"):
        for bot in _voters():
            address = bot.wallet.address
            if proposal.votes.filter(voter=address).exists() or not figures.weight_units(
                address, before=proposal.created_at
            ):
                continue
            is_modest = (
                10 * effects_of(proposal.calls)[0].total_units <= figures.funds(mirror, now).spendable_units
            )
            support = Support.FOR if is_modest else Support.AGAINST
            reason = REASON_FOR if is_modest else REASON_AGAINST
            return _send(
                deployment,
                bot,
                deployment.fund.functions.castVoteWithReason(proposal.chain_id, int(support), reason),
            )
    return False


def _propose(deployment: Deployment, mirror: Mirror, now: datetime) -> bool:
    if Proposal.objects.filter(state__in=OPEN).exists():
        return False
    needed = mirror.terms.threshold_units
    proposer = next(
        (bot for bot in _voters() if figures.weight_units(bot.wallet.address, before=now) >= needed), None
    )
    if proposer is None:
        return False
    number, bots = Proposal.objects.count() + 1, list(_bots().order_by("pk"))
    to, (title, description) = bots[number % len(bots)], GRANTS[number % len(GRANTS)]
    # So little that visitors always find something left to propose.
    units = max(1, min(UNIT, figures.funds(mirror, now).spendable_units // 400))
    data = Payment("tickets", Party(wallets.key_of(to).address), units).data
    wording = text.write_wording(
        title % to.username, f"{description}\n\n{GRANT_NUMBER % number}", proposer.wallet.address
    )
    return _send(
        deployment,
        proposer,
        deployment.fund.functions.propose([deployment.fund.address], [0], [data], wording),
    )


def _buy_shares(deployment: Deployment, mirror: Mirror, now: datetime) -> bool:
    holding = Holder.objects.filter(shares__gt=0).values("address")
    holders = _bots().filter(wallet__address__in=holding).count()
    bot = _bots().exclude(wallet__address__in=holding).order_by("pk").first()
    if bot is None or holders >= len(HOLDINGS) or mirror.shares_left < HOLDINGS[holders]:
        return False
    cost = mirror.terms.cost_units(HOLDINGS[holders], sold=mirror.shares_sold)
    wallets.give_tokens(deployment, wallets.key_of(bot).address, cost)
    wallets.send(deployment, bot, deployment.token.functions.approve(deployment.treasury.address, cost))
    return _send(deployment, bot, deployment.treasury.functions.buy(HOLDINGS[holders], cost))

from tests.contracts.economy import KEYS, refused
from wallet.amounts import UNIT

FIRST, SECOND = KEYS.first, KEYS.second


def test_tickets_are_bought_one_to_one_after_an_approval(economy):
    economy.give_tokens(FIRST, 10 * UNIT)
    with refused("ERC20InsufficientAllowance"):
        economy.send(economy.game.buy(4 * UNIT), FIRST)
    economy.send(economy.token.approve(economy.at.game, 100 * UNIT), FIRST)
    with refused("ERC20InsufficientBalance"):
        economy.send(economy.game.buy(10 * UNIT + 1), FIRST)
    economy.send(economy.game.buy(4 * UNIT), FIRST)
    assert economy.balances(economy.ticket, FIRST) == [4 * UNIT]
    assert economy.balances(economy.token, FIRST, economy.at.game) == [6 * UNIT, 4 * UNIT]


def test_a_permit_buys_in_one_transaction_once_and_only_for_its_signer(economy):
    economy.give_tokens(FIRST, 10 * UNIT)
    deadline = economy.now() + 600
    purchase = economy.game.buyWithPermit(4 * UNIT, deadline, *economy.permit(FIRST, 4 * UNIT, deadline))
    with refused("ERC20InsufficientAllowance"):
        economy.send(purchase, KEYS.stranger)
    economy.send(purchase, FIRST)
    assert economy.balances(economy.ticket, FIRST) == [4 * UNIT]
    with refused("ERC20InsufficientAllowance"):
        economy.send(purchase, FIRST)


def test_the_purchase_succeeds_when_someone_submits_the_permit_first(economy):
    economy.give_tokens(FIRST, UNIT)
    deadline = economy.now() + 600
    signature = economy.permit(FIRST, UNIT, deadline)
    economy.send(
        economy.token.permit(FIRST.address, economy.at.game, UNIT, deadline, *signature), KEYS.stranger
    )
    economy.send(economy.game.buyWithPermit(UNIT, deadline, *signature), FIRST)
    assert economy.balances(economy.ticket, FIRST, KEYS.stranger) == [UNIT, 0]


def test_an_expired_permit_buys_nothing(economy):
    economy.give_tokens(FIRST, UNIT)
    deadline = economy.now() - 1
    with refused("ERC20InsufficientAllowance"):
        economy.send(
            economy.game.buyWithPermit(UNIT, deadline, *economy.permit(FIRST, UNIT, deadline)), FIRST
        )


def test_tickets_votes_and_badges_stay_with_their_holder(economy):
    economy.give_votes(FIRST, 20 * UNIT)
    economy.give_tickets(FIRST, UNIT)
    holder, other = FIRST.address, SECOND.address
    badge = economy.read(economy.badge.idOf(holder))
    calls = [
        economy.badge.setApprovalForAll(other, True),
        economy.badge.safeTransferFrom(holder, other, badge, 1, b""),
        economy.badge.safeBatchTransferFrom(holder, other, [badge], [1], b""),
    ]
    for coin in (economy.ticket, economy.votes):
        calls += [coin.transfer(other, 1), coin.approve(other, 1), coin.transferFrom(holder, other, 1)]
    for call in calls:
        with refused("Untransferable"):
            economy.send(call, FIRST)


def test_no_key_mints_or_burns_tickets_votes_or_badges(economy):
    for key in (KEYS.stranger, KEYS.operator, KEYS.guardian, KEYS.deployer):
        for call in (
            economy.ticket.mint(key.address, 1),
            economy.ticket.burn(FIRST.address, 0),
            economy.votes.mint(key.address, 1),
            economy.badge.award(key.address, 1, 1),
        ):
            with refused("OnlyGame"):
                economy.send(call, key)

"""The Hands contract by itself."""

import hashlib
import re
from pathlib import Path
from uuid import UUID

import pytest
from django.core.management import CommandError

from game.potato.contract import NOBODY, Stage
from tests.contracts.economy import KEYS, refused
from tests.potato.vrf import KEY_HASH, WORD, Vrf, fif_deploy_add

ID, SECRET, RECORD = UUID(int=7), b"s" * 32, b"r" * 32
PLAYERS = KEYS.first.address, KEYS.second.address
PICTURES = Path(__file__).parents[2] / "game/potato/static/potato/hands"


@pytest.fixture(autouse=True)
def _restored(vrf):
    with vrf.economy.restored():
        yield


def operate(vrf, name, *arguments, key=KEYS.operator):
    return vrf.chain.send(vrf.hands[name](ID.bytes, *arguments), key)


def open_table(vrf, players=PLAYERS, hands=2, wait_s=600, **by):
    return operate(vrf, "open", hashlib.sha256(SECRET).digest(), bytes(32), players, hands, wait_s, **by)


def finish(vrf, secret=SECRET, winner=1, exploded=0b0111, passes=((5, 1), (6, 0)), **by):
    return operate(vrf, "finish", secret, RECORD, winner, exploded, passes, **by)


def assert_site_has_picture(vrf, token_id, name):
    image = vrf.metadata(token_id)["image"]
    unnumbered = re.sub(r"<text[^>]*>#\d+</text>", "", image)
    assert re.findall(r"<text[^>]*>([^<]*)</text>", unnumbered) == [name.replace("-", " ").capitalize()]
    wordless = re.sub(r"<text[^>]*>[^<]*</text>", "", image)
    assert wordless == (PICTURES / f"{name}.svg").read_text().strip()


def test_one_transaction_mints_and_asks_and_one_records_fates_and_figures(vrf):
    open_table(vrf)
    owners = [vrf.chain.read(vrf.hands.ownerOf(each)) for each in range(101, 105)]
    assert owners == [PLAYERS[0]] * 2 + [PLAYERS[1]] * 2
    (request,) = vrf.requests()
    asked = (
        request["keyHash"].hex(),
        request["minimumRequestConfirmations"],
        request["numWords"],
        request["extraArgs"][-1],
    )
    assert asked == (KEY_HASH[2:], 3, 1, 0)
    assert_site_has_picture(vrf, 101, "in-play")
    assert vrf.answer(ID)
    assert vrf.seen(ID).word == WORD.to_bytes(32)
    vrf.chain.send(vrf.hands.transferFrom(PLAYERS[1], KEYS.third.address, 104), KEYS.second)
    *_, ended, update = finish(vrf)["logs"]
    assert vrf.contract.events.TableEnded().process_log(ended)["args"]["secret"] == SECRET
    assert list(vrf.contract.events.BatchMetadataUpdate().process_log(update)["args"].values()) == [101, 104]
    assert vrf.fates(101, 102, 103, 104) == ["Exploded"] * 3 + ["Won"]
    stats = [vrf.stats(key) for key in (KEYS.first, KEYS.second, KEYS.third)]
    assert stats == [[1, 5, 1, 0], [1, 6, 0, 1], [0, 0, 0, 0]]
    assert_site_has_picture(vrf, 101, "exploded")
    assert_site_has_picture(vrf, 104, "won")


def test_marketplaces_find_metadata_updates_and_the_authors_royalty(vrf):
    interfaces = "80ac58cd", "5b5e139f", "49064906", "2a55205a", "ffffffff"
    supported = [vrf.chain.read(vrf.hands.supportsInterface(bytes.fromhex(each))) for each in interfaces]
    assert supported == [True] * 4 + [False]
    assert vrf.chain.read(vrf.hands.royaltyInfo(101, 1000)) == [KEYS.author.address, 20]
    with refused("ERC721NonexistentToken"):
        vrf.metadata(101)


def test_a_contract_that_takes_no_tokens_cannot_block_a_table(vrf):
    open_table(vrf, [KEYS.first.address, vrf.coordinator.address])
    assert vrf.chain.read(vrf.hands.balanceOf(vrf.coordinator.address)) == 2


def test_a_word_is_asked_for_once_and_dropping_it_stays_on_record(vrf):
    open_table(vrf)
    vrf.answer(ID, 0)
    vrf.economy.wait(601)
    with refused("WrongStage"):
        operate(vrf, "expire", SECRET)
    operate(vrf, "abandon", SECRET, bytes(32))
    for again in (open_table, finish):
        with refused("WrongStage"):
            again(vrf)
    assert (vrf.seen(ID).word, vrf.chain.read(vrf.hands.ended(Stage.ABANDONED))) == (bytes(32), 1)
    assert_site_has_picture(vrf, 101, "void")


def test_a_table_expires_only_after_its_wait_and_a_late_word_is_ignored(vrf):
    open_table(vrf)
    with refused("StillWaiting"):
        operate(vrf, "expire", SECRET)
    vrf.economy.wait(601)
    assert vrf.answer(ID)
    with refused("WrongStage"):
        finish(vrf)
    operate(vrf, "expire", SECRET)
    assert (vrf.seen(ID).stage, vrf.seen(ID).word) == (Stage.UNANSWERED, None)


def test_only_the_coordinator_answers_and_nobody_can_replace_it(vrf):
    open_table(vrf)
    for key in (KEYS.operator, KEYS.deployer):
        with refused("OnlyCoordinatorCanFulfill"):
            vrf.chain.send(vrf.hands.rawFulfillRandomWords(1, [1]), key)
        with refused("OnlyOwnerOrCoordinator"):
            vrf.chain.send(vrf.hands.setCoordinator(key.address), key)


def test_impossible_tables_and_results_are_refused(vrf):
    for terms in (
        {"players": PLAYERS[:1]},
        {"players": PLAYERS * 7},
        {"hands": 0},
        {"hands": 4},
        {"wait_s": 601},
    ):
        with refused("BadTable"):
            open_table(vrf, **terms)
    open_table(vrf)
    vrf.answer(ID)
    for result in (
        {"winner": 2},
        {"exploded": 0b0101},
        {"exploded": 0b1111},
        {"exploded": 0b10011},
        {"passes": []},
    ):
        with refused("BadResult"):
            finish(vrf, **result)
    with refused("WrongSecret"):
        finish(vrf, secret=RECORD)
    finish(vrf, winner=NOBODY)
    assert vrf.fates(103, 104) == ["Exploded", "Void"]


def test_it_follows_the_games_operator_and_a_pause_stops_only_new_tables(vrf):
    with refused("OnlyOperator"):
        open_table(vrf, key=KEYS.third)
    open_table(vrf)
    vrf.chain.send(vrf.economy.game.pause(), KEYS.guardian)
    with refused("GamePaused"):
        open_table(vrf)
    vrf.answer(ID)
    vrf.chain.send(vrf.economy.game.setOperator(KEYS.third.address), KEYS.guardian)
    for name, arguments in (("expire", [SECRET]), ("abandon", [SECRET, RECORD])):
        with refused("OnlyOperator"):
            operate(vrf, name, *arguments)
    with refused("OnlyOperator"):
        finish(vrf)
    finish(vrf, key=KEYS.third)


def test_it_can_be_added_beside_version_1(vrf, chainlink, tmp_path):
    beside = Vrf(vrf.economy.deploy_version_1(vrf.chain, tmp_path), chainlink, tmp_path, native=True)
    open_table(beside)
    assert beside.requests()[0]["extraArgs"][-1] == 1
    operate(beside, "abandon", SECRET, RECORD)


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--vrf-key-hash=", "needs --vrf-key-hash"),
        ("--vrf-key-hash=0x12", "64 hexadecimal"),
        ("--vrf-subscription=-1", "whole number"),
        ("--vrf-confirmations=201", "1 to 200"),
        ("--vrf-coordinator=chainlink", "--vrf-coordinator: "),
        (f"--vrf-coordinator={KEYS.third.address}", "no coordinator"),
    ],
)
def test_a_wrong_option_is_named_before_any_gas_is_spent(vrf, tmp_path, option, message):
    head = vrf.chain.head()
    with pytest.raises(CommandError, match=message):
        fif_deploy_add(vrf.economy.deployment, tmp_path, *vrf.options, option)
    assert vrf.chain.head() == head

import base64
import json
from xml.etree import ElementTree

from tests.contracts.economy import KEYS, refused
from wallet.amounts import UNIT

FIRST = KEYS.first.address
SVG = "{http://www.w3.org/2000/svg}"


def content(address, kind):
    header, _, encoded = address.partition(",")
    assert header == f"data:{kind};base64"
    return base64.b64decode(encoded, validate=True)


def badge_of(economy, holder):
    metadata = json.loads(content(economy.read(economy.badge.uri(int(holder, 16))), "application/json"))
    traits = {each["trait_type"]: each["value"] for each in metadata["attributes"]}
    return traits, ElementTree.fromstring(content(metadata["image"], "image/svg+xml"))


def test_the_badge_comes_with_the_first_claim_and_stays_the_only_one(undelayed):
    badge = undelayed.read(undelayed.badge.idOf(FIRST))
    undelayed.win(KEYS.first)
    with refused("NoSuchBadge"):
        undelayed.read(undelayed.badge.uri(badge))
    undelayed.send(undelayed.game.claim(FIRST), KEYS.first)
    assert undelayed.read(undelayed.badge.balanceOf(FIRST, badge)) == 1
    undelayed.give_votes(KEYS.first, UNIT)
    assert undelayed.read(undelayed.badge.balanceOf(FIRST, badge)) == 1
    with refused("NoSuchBadge"):
        undelayed.read(undelayed.badge.uri(badge + 2**160))


def test_the_badge_evolves_with_wins_and_best_score(undelayed):
    undelayed.give_tickets(KEYS.first, 10 * UNIT)
    colours = set()
    for wins, points, rank, stars in (
        (1, 0, "Bronze", 0),
        (4, 9_999, "Bronze", 0),
        (5, 10_000, "Silver", 1),
        (25, 100_050, "Gold", 2),
        (100, 1_002_003, "Diamond", 3),
        (250, 10**9, "Legend", 5),
    ):
        undelayed.settle([(FIRST, UNIT)], [(FIRST, UNIT, wins, points * 100)])
        undelayed.send(undelayed.game.claim(FIRST), KEYS.first)
        traits, picture = badge_of(undelayed, FIRST)
        assert traits == {"Rank": rank, "Wins": wins, "Best score": points}
        assert {rank, str(wins), f"Best {points:,}"} <= set(picture.itertext())
        assert sum("opacity" not in star.attrib for star in picture.iter(f"{SVG}path")) == stars
        colours.add(picture.find(f"{SVG}g").get("fill"))
    assert len(colours) == 5


def test_a_change_of_picture_is_announced_as_marketplaces_expect(undelayed):
    undelayed.give_votes(KEYS.first, UNIT)
    badge, announced = undelayed.read(undelayed.badge.idOf(FIRST)), undelayed.deployment.badge.events.URI()
    for wins, count in ((1, 0), (2, 1)):
        undelayed.win(KEYS.first, UNIT, wins=wins)
        receipt = undelayed.send(undelayed.game.claim(FIRST), KEYS.first)
        logs = [
            announced.process_log(log)
            for log in receipt["logs"]
            if log["topics"][0].to_0x_hex() == announced.topic
        ]
        assert [log["args"] for log in logs] == [
            {"id": badge, "value": undelayed.read(undelayed.badge.uri(badge))}
        ] * count

from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from engine.runs import log
from game.screen import gallery_of, moment_of
from tests.free.conftest import park  # noqa: F401


def test_solo_credits_every_picture_of_the_deal_and_tells_nothing_of_it(park, client):  # noqa: F811
    started = client.post("/solo/")
    address = f"/solo/{started.url.split('/')[2]}/credits/"
    assertContains(client.get(started.url), address)
    assert client.get(address).url == "/credits/"
    run = park.alone(started)
    listed = list(client.get(address).context["page"])
    assert set(gallery_of(run.game).dealt(moment_of(log.read(run).state))) <= set(listed)
    assert (len(listed), listed) == (8, sorted(listed, key=lambda picture: picture.title.lower()))
    park.move(run, "shuffle")
    assert list(client.get(address).context["page"]) == listed
    assert Client().get(address).status_code == 404


def test_a_match_has_no_credits_of_its_deal(park, client):  # noqa: F811
    room, run, _ = park.started(client, Client(), game="pictures")
    address = f"/solo/{run.pk}/credits/"
    assertNotContains(client.get(room.get_absolute_url()), address)
    assert client.get(address).status_code == 404

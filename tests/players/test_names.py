import pytest
from django.db import IntegrityError

from players.models import Player
from tests.factories import PASSWORD, PlayerFactory

pytestmark = pytest.mark.django_db


def refusal_of(client, name):
    answer = client.post(
        "/accounts/signup/", {"username": name, "email": "a@example.com", "password1": PASSWORD}
    )
    return answer.context["form"].errors["username"][0] if answer.status_code == 200 else None


@pytest.mark.parametrize("name", ["Wi11ow_Moss", "WiIIowMoss", "will0w-moss", "VVillow_rnoss", "_WillowMo55"])
def test_a_look_alike_of_a_taken_name_is_refused(client, name):
    PlayerFactory(username="Willow_Moss")
    assert "looks too much like" in refusal_of(client, name)
    assert Player.objects.count() == 1


@pytest.mark.parametrize("name", ["Adm1n", "0fficial_1", "5taff", "Easy_bot_3", "Ex-player-12"])
def test_a_look_alike_of_the_sites_own_names_is_refused(client, name):
    assert "reserved" in refusal_of(client, name)


@pytest.mark.parametrize("name", ["Willow_Moss2", "Pillow_Moss", "Botanist"])
def test_a_name_that_reads_differently_is_welcome(client, name):
    PlayerFactory(username="Willow_Moss")
    assert refusal_of(client, name) is None


@pytest.mark.postgresql
def test_the_database_keeps_out_a_look_alike_that_wins_a_race():
    PlayerFactory(username="Otter")
    with pytest.raises(IntegrityError):
        PlayerFactory(username="0tter")

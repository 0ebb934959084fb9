import pytest
from django.contrib.auth.models import Permission
from django.core.management import CommandError
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from game.models import Bank, Edition, Picture
from game.pictures import editions
from tests.factories import PlayerFactory


@pytest.fixture(autouse=True)
def first(db, few_drawings):
    return editions.install_builtin()


@pytest.fixture
def staff(client):
    client.force_login(PlayerFactory(is_staff=True, is_superuser=True))
    return client


def act(client, model, action, ids):
    url = reverse(f"admin:game_{model}_changelist")
    return client.post(url, {"action": action, "_selected_action": ids}, follow=True)


def test_retiring_makes_a_new_edition_and_leaves_the_old_one_whole(staff, first):
    ids = first.picture_ids
    assertContains(act(staff, "picture", "retire", ids[:4]), "edition 2, with 8 pictures")
    assert editions.install_builtin().picture_ids == ids[4:]
    assert (Edition.objects.get(number=1).picture_ids, Picture.objects.count()) == (ids, 12)


def test_retiring_below_the_minimum_is_refused(staff, first):
    assertContains(act(staff, "picture", "retire", first.picture_ids[:5]), "Too few pictures")
    assert (editions.solo_edition(), first.bank.pictures_in_play().count()) == (first, 12)


def test_retiring_is_undone_by_another_edition_and_only_once(staff, first):
    act(staff, "picture", "retire", first.picture_ids[:1])
    assertContains(act(staff, "picture", "restore", first.picture_ids[:1]), "edition 3, with 12 pictures")
    assertContains(act(staff, "picture", "restore", first.picture_ids[:1]), "Nothing changed")


def test_picture_that_left_its_source_does_not_come_back(staff, first):
    act(staff, "picture", "retire", first.picture_ids[:1])
    editions.publish(first.bank, Picture.objects.filter(pk__in=first.picture_ids[1:]), reason="Shorter")
    act(staff, "picture", "restore", first.picture_ids[:1])
    assert editions.solo_edition().picture_ids == first.picture_ids[1:]


@pytest.mark.parametrize(("permission", "size"), [("view_picture", 12), ("change_picture", 11)])
def test_retiring_takes_the_permission_to_change_pictures(client, first, permission, size):
    member = PlayerFactory(is_staff=True)
    member.user_permissions.add(Permission.objects.get(codename=permission))
    client.force_login(member)
    act(client, "picture", "retire", first.picture_ids[:1])
    assert editions.solo_edition().size == size


@pytest.mark.parametrize("model", [Bank, Edition, Picture])
def test_records_can_be_seen_but_not_edited_or_deleted(staff, model):
    base = reverse(f"admin:game_{model._meta.model_name}_changelist")
    record = f"{base}{model.objects.first().pk}"
    assert [staff.get(url).status_code for url in (base, f"{record}/change/")] == [200, 200]
    refused = (f"{base}add/", f"{record}/change/", f"{record}/delete/")
    assert [staff.post(url).status_code for url in refused] == [403, 403, 403]


def test_search_shows_the_matching_thumbnails(staff):
    wanted, other = Picture.objects.all()[:2]
    page = staff.get(reverse("admin:game_picture_changelist"), {"q": wanted.key})
    assertContains(page, wanted.image_url)
    assertNotContains(page, other.image_url)


def test_one_playable_bank_can_be_chosen(staff, first, pictures):
    pictures("unsplash", "--count", 8)
    empty = Bank.objects.create(slug="empty", name="Empty", kind=Bank.Kind.FOLDER)
    assertContains(act(staff, "bank", "use", [empty.pk]), "too few pictures")
    assertContains(act(staff, "bank", "use", [empty.pk, first.bank_id]), "Select one bank only")
    assert editions.solo_edition().bank.slug == "unsplash"
    act(staff, "bank", "use", [first.bank_id])
    assert editions.solo_edition() == first


def test_banks_show_why_unsplash_is_not_filling(staff, pictures):
    with pytest.raises(CommandError):
        pictures("unsplash", "--key", "wrong-key")
    page = staff.get(reverse("admin:game_bank_changelist"))
    assertContains(page, "0 of 1900 photos. Unsplash does not accept the access key.")

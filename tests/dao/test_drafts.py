from dao import drafts
from dao.models import Draft
from tests.contracts.economy import KEYS
from tests.dao.test_actions import NEW, draft


def save(visitor, **fields):
    """The address of the saved draft."""
    return visitor.client.post(NEW, fields | {"save": "yes"}).url


def test_an_unfinished_draft_is_kept_for_its_owner_until_it_is_sent(dao):
    owner, other = dao.visitor(KEYS.first, claimed=200), dao.visitor(KEYS.second)
    url = save(owner, **draft(("nobody yet", "", "tokens"), title="<i>Cake\0</i>"))
    page, draft_id = owner.read(url), Draft.objects.get().pk
    assert all(
        each in page for each in ("&lt;i&gt;Cake&lt;/i&gt;", 'value="nobody yet"', "No player is called")
    )
    assert "must be more than zero" not in page
    assert "sent or deleted" in other.client.get(url, follow=True).text
    other.client.post(f"/dao/drafts/{draft_id}/delete/")

    fields = draft((KEYS.third.address, "1", "tokens")) | {"draft": draft_id}
    assert save(owner, **fields) == url
    dao.bank.clock.move(seconds=1)
    operation = owner.review(NEW, **fields | {"title": "Changed since"})
    assert 'value="Changed since"' in owner.read(url)
    owner.step(operation)
    dao.follow()
    assert "Your drafts" not in owner.read(NEW)


def test_drafts_are_limited_in_size_and_number_and_can_be_deleted(dao, monkeypatch):
    monkeypatch.setattr(drafts, "MAX_DRAFTS", 1)
    owner = dao.visitor(KEYS.first)
    assert "nothing to save" in owner.refused(NEW, save="yes", **{"pay0-kind": "tickets"})
    assert "too long to be saved" in owner.refused(NEW, save="yes", description="x" * 10_001)
    save(owner, title="One")
    assert "Delete one first" in owner.refused(NEW, save="yes", title="Two")
    owner.client.post(f"/dao/drafts/{Draft.objects.get().pk}/delete/")
    save(owner, title="Two")
    assert list(map(str, Draft.objects.all())) == ["Two"]
    assert owner.client.get(f"{NEW}?draft={'9' * 30}").status_code == 302

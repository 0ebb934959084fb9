import pytest
from django.core.cache import cache, caches

from core import brand
from core.models import Brand

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _as_with_redis(settings):
    nearby = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": "nearby"}
    settings.CACHES = settings.CACHES | {"nearby": nearby}
    caches["nearby"].clear()


def test_the_process_that_changes_a_setting_sees_that_at_once(clock):
    assert brand.current().name == "Find it First"
    Brand.objects.create(name="Owl Games")
    assert brand.current().name == "Owl Games"


def test_another_process_sees_it_within_a_second(clock):
    assert brand.current().name == "Find it First"
    Brand.objects.bulk_create([Brand(name="Owl Games")])  # No signal reaches this process.
    cache.clear()
    assert brand.current().name == "Find it First"
    clock.move(seconds=1)
    assert brand.current().name == "Owl Games"


def test_a_browser_keeps_a_brands_file_only_under_its_own_address(client):
    assert "max-age=2592000" in client.get(f"/brand/{brand.current().digest}.css")["Cache-Control"]
    assert "max-age=0" in client.get("/brand/0123456789ab.css")["Cache-Control"]

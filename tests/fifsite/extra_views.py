import resource
import threading
import time

from asgiref.sync import async_to_sync, sync_to_async
from django.db import connection
from django.http import JsonResponse, StreamingHttpResponse
from django.urls import include, path

from core import live

MEGABYTES = 200
seen = {"megabytes": 0, "open_downloads": 0}


def one():
    with connection.cursor() as cursor:
        return cursor.execute("SELECT 1").fetchone()[0]


def download(request):
    def parts():
        seen["open_downloads"] += 1
        try:
            for number in range(MEGABYTES):
                seen["megabytes"] = number + one()
                yield bytes(2**20)
                if "broken" in request.GET:
                    raise ValueError("The download broke.")
        finally:
            seen["open_downloads"] -= 1

    return StreamingHttpResponse(parts())


def async_download(request):
    async def parts():
        for _ in range(3):
            yield str(await sync_to_async(one)())

    return StreamingHttpResponse(parts())


def state(request):
    one()
    if files := request.GET.get("files"):
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (int(files), resource.getrlimit(resource.RLIMIT_NOFILE)[1])
        )
    is_kept, seen["connection"] = connection.connection is seen.get("connection"), connection.connection
    return JsonResponse(
        {
            "megabytes": seen["megabytes"],
            "open_downloads": seen["open_downloads"],
            "kept_connection": is_kept,
            "files": resource.getrlimit(resource.RLIMIT_NOFILE)[0],
            "health_threads": sum(each.name.startswith("health") for each in threading.enumerate()),
        }
    )


def shout(request):
    print("Shouting.", flush=True)
    time.sleep(float(request.GET.get("after", 0)))
    news = {"type": "live.news", "text": "x" * int(request.GET["size"])}
    async_to_sync(live.send)(live.topic_group(request.GET["topic"]), news)
    print("Shouted.", flush=True)
    return JsonResponse({})


urlpatterns = [
    *(path(f"extra/{view.__name__}/", view) for view in (download, async_download, state, shout)),
    path("", include("fifsite.urls")),
]

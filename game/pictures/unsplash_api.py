"""The two Unsplash requests that a bank needs, and their answers in the site's terms."""

import hashlib
import re
from contextlib import suppress
from typing import Any, TypedDict

import httpx
from django.conf import settings

from game.pictures.credits import plain, tidy, web_link
from game.pictures.models import UNKNOWN_AUTHOR, UNTITLED, UnsplashFill

BATCH = 30
TIMEOUT_S = 10
IMAGE_HOST = "images.unsplash.com"
CROP = {"w": "224", "h": "224", "fit": "crop", "crop": "entropy", "fm": "webp", "q": "60"}
REFERRAL = {"utm_source": "find_it_first", "utm_medium": "referral"}


class Offer(TypedDict):
    picture: dict[str, str]
    download_location: str


class Stopped(Exception):
    def __init__(self, pause: UnsplashFill.Pause, detail: str = "") -> None:
        super().__init__(f"{pause.label} ({detail})" if detail else pause.label)
        self.pause = pause


class Api:
    def __init__(self, key: str) -> None:
        self.key_digest = hashlib.sha256(key.encode(errors="replace")).hexdigest()
        self.spent = False
        self._key = key
        self._base = httpx.URL(settings.UNSPLASH_API_URL.rstrip("/") + "/")
        self._client = httpx.Client(base_url=self._base, timeout=TIMEOUT_S)

    def close(self) -> None:
        self._client.close()

    def random_photos(self) -> list[Offer]:
        response = self._get(httpx.URL("photos/random", params={"count": BATCH, "content_filter": "high"}))
        with suppress(ValueError, RecursionError):
            if response.is_success and isinstance(photos := response.json(), list):
                return [offer for photo in photos if (offer := self._offer(photo))]
        raise Stopped(UnsplashFill.Pause.FAILING, f"no list of photos, status {response.status_code}")

    def report_download(self, offer: Offer) -> bool:
        """Tell Unsplash that the photo was taken, as its guidelines demand. False if it is gone."""
        url = httpx.URL(offer["download_location"])
        if (url.scheme, url.netloc) != (self._base.scheme, self._base.netloc):
            # The key goes with the request, so no answer may send it to another host.
            url = httpx.URL(f"photos/{offer['picture']['key']}/download", params=url.params)
        return self._get(url).is_success

    def _get(self, url: httpx.URL) -> httpx.Response:
        self.spent = False
        if not re.fullmatch(r"[!-~]+", self._key):
            raise Stopped(UnsplashFill.Pause.WRONG_KEY)
        try:
            response = self._client.get(
                url, headers={"Authorization": f"Client-ID {self._key}", "Accept-Version": "v1"}
            )
        except httpx.HTTPError as error:
            raise Stopped(UnsplashFill.Pause.FAILING, str(error) or type(error).__name__) from error
        self.spent = response.headers.get("X-Ratelimit-Remaining") == "0"
        status = response.status_code
        if status in (403, 429):
            raise Stopped(UnsplashFill.Pause.LIMITED)
        if status == 401:
            raise Stopped(UnsplashFill.Pause.WRONG_KEY)
        if response.is_server_error:
            raise Stopped(UnsplashFill.Pause.FAILING, f"status {status}")
        return response

    def _offer(self, photo: Any) -> Offer | None:
        key, raw = _text(photo, "id"), _url(photo, "urls", "raw")
        # Unsplash+ photos, which are not free, come from a host of their own.
        if not (re.fullmatch(r"[\w-]{1,100}", key, re.ASCII) and raw.host in (IMAGE_HOST, self._base.host)):
            return None
        ixid = {"ixid": raw.params["ixid"]} if "ixid" in raw.params else {}
        if not (hotlink := web_link(str(raw.copy_with(params=ixid | CROP)), "hotlink")):
            return None
        alt, description = _text(photo, "alt_description"), _text(photo, "description")
        title = alt or description or UNTITLED
        username = _text(photo, "user", "username")
        profile = _text(photo, "user", "links", "html") or (username and f"https://unsplash.com/@{username}")
        credit = {
            "title": title[0].upper() + title[1:],
            "description": description if alt else "",
            "author": _text(photo, "user", "name") or username or UNKNOWN_AUTHOR,
            "author_url": _referred(profile),
            "source_url": _referred(_text(photo, "links", "html") or f"https://unsplash.com/photos/{key}"),
            "licence": "Unsplash",
            "licence_url": _referred("https://unsplash.com/"),
        }
        return {
            "picture": tidy(credit) | {"key": key, "hotlink": hotlink},
            "download_location": str(_url(photo, "links", "download_location")),
        }


def _text(value: Any, *path: str) -> str:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return plain(value) if isinstance(value, str) else ""


def _url(value: Any, *path: str) -> httpx.URL:
    try:
        return httpx.URL(_text(value, *path))
    except httpx.InvalidURL:
        return httpx.URL()


def _referred(link: str) -> str:
    return str(_url(link).copy_merge_params(REFERRAL))

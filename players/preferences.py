from dataclasses import dataclass

from django.http import HttpRequest


@dataclass(frozen=True)
class Preferences:
    sound: bool = True
    volume: int = 60
    graphics: str = "full"  # full, plain
    motion: str = "system"  # system, reduced
    theme: str = "system"  # system, dark, light
    top_keys: str = "qwerty"
    bottom_keys: str = "asdfgh"
    shuffle_key: str = " "
    time_zone: str = ""  # empty: the browser's


def context(request: HttpRequest) -> dict[str, Preferences]:
    return {"preferences": Preferences()}

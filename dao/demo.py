from datetime import datetime


def keep_alive(*, now: datetime) -> None:
    pass

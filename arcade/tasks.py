from celery import shared_task


@shared_task
def run_games() -> None:
    pass


@shared_task
def seat_bots() -> None:
    pass

from celery import shared_task


@shared_task
def run_events() -> None:
    pass


@shared_task
def seat_bots() -> None:
    pass

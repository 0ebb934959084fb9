from celery import shared_task


@shared_task
def release_overdue() -> None:
    pass

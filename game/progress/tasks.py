from celery import shared_task


@shared_task
def catch_up() -> None:
    pass


@shared_task
def mail_notifications() -> None:
    pass

"""Clears away what strangers left through a join link."""

from celery import shared_task

from club.common.queue import sweep
from club.members.services import join_requests


@sweep(every=3600)
@shared_task(name="club.members.tasks.forget_strangers")
def forget_strangers(starting: bool) -> None:
    join_requests.forget_strangers()

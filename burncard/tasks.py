"""Holds the tasks that belong to no club: deleting expired logins, and the demo's old tables."""

from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction

from burncard.demo.practice import delete_old_tables
from club.common.queue import sweep


@sweep(every=24 * 3600)
@shared_task(name="burncard.tasks.forget_old_sessions")
def forget_old_sessions(starting: bool) -> None:
    with transaction.atomic():
        SessionStore.clear_expired()


@sweep(every=60)
@shared_task(name="burncard.tasks.delete_practice_tables")
def delete_practice_tables(starting: bool) -> None:
    delete_old_tables()

"""Holds the one task that belongs to no club: deleting expired login sessions."""

from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction

from club.common.queue import sweep


@sweep(every=24 * 3600)
@shared_task(name="burncard.tasks.forget_old_sessions")
def forget_old_sessions(starting: bool) -> None:
    with transaction.atomic():
        SessionStore.clear_expired()

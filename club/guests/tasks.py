"""Forgets the requests to play that nobody answered."""

from datetime import timedelta

from celery import shared_task
from django.db import transaction
from django.utils import timezone

from club.common.queue import sweep
from club.guests.models import SeatRequest


@sweep(every=3600)
@shared_task(name="club.guests.tasks.forget_old_requests")
def forget_old_requests(starting: bool) -> None:
    with transaction.atomic():
        SeatRequest.objects.filter(asked_at__lt=timezone.now() - timedelta(hours=23)).delete()

"""Deletes the answers kept for repeated requests once they are a day old."""

from datetime import timedelta

from celery import shared_task
from django.db import transaction
from django.utils import timezone

from api.models import KeptAnswer
from club.common.queue import sweep


@sweep(every=3600)
@shared_task(name="api.tasks.forget_old_answers")
def forget_old_answers(starting: bool) -> None:
    with transaction.atomic():
        KeptAnswer.objects.filter(created_at__lt=timezone.now() - timedelta(days=1)).delete()

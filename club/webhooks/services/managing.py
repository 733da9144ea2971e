"""What managers, and whoever restores a backup, do with webhooks."""

import base64
import secrets
from collections.abc import Sequence
from typing import Final
from urllib.parse import urlsplit

from django.db import transaction
from django.utils import timezone

from club.common.caller import Caller
from club.common.errors import Conflict, Invalid
from club.common.owned import one_of
from club.common.queue import queue_on_commit
from club.common.rate_limits import RateLimit
from club.members.access import require_managing
from club.members.locks import lock_club
from club.members.models import ChangeType, Club
from club.webhooks import tasks
from club.webhooks.chat.topics import CHAT_TYPES
from club.webhooks.models import TEST, Delivery, DeliveryStatus, Format, Pause, Webhook
from club.webhooks.network.guard import check_url
from club.webhooks.selectors import end_of_log

MOST_WEBHOOKS: Final = 20
TESTS: Final = RateLimit(20, seconds=60)
_FORMAT_BY_DOMAIN: Final = {
    "discord.com": Format.DISCORD,
    "discordapp.com": Format.DISCORD,
    "slack.com": Format.SLACK,
}


@transaction.atomic
def create_webhook(
    *,
    caller: Caller,
    club: Club,
    url: str,
    types: Sequence[str],
    origin: str,
    format: str = "",
    links: bool = False,
) -> Webhook:
    """Add a webhook, which gets the changes from now on. Without a format, its host decides."""
    manager = require_managing(caller, club)
    check_url(url)
    domain = ".".join((urlsplit(url).hostname or "").split(".")[-2:])
    webhook = Webhook(
        club=club,
        url=url,
        secret=f"whsec_{base64.b64encode(secrets.token_bytes(24)).decode()}",
        format=format or _FORMAT_BY_DOMAIN.get(domain, Format.JSON),
        links=links,
        origin=origin,
        manager=manager,
    )
    _set_types(webhook, types)
    lock_club(club.pk)
    if club.webhooks.count() >= MOST_WEBHOOKS:
        raise Conflict(f"A club has at most {MOST_WEBHOOKS} webhooks.", code="too_many_webhooks")
    webhook.read_to = end_of_log(club.pk)
    webhook.save(force_insert=True)
    return webhook


@transaction.atomic
def change_webhook(
    *,
    caller: Caller,
    webhook: Webhook,
    types: Sequence[str] | None = None,
    links: bool | None = None,
    is_paused: bool | None = None,
    skip_missed: bool = False,
) -> Webhook:
    """Change what a webhook gets, pause it, or resume it and so end any wait for a retry."""
    manager = require_managing(caller, webhook.club)
    webhook = _locked(webhook)
    if types is not None:
        _set_types(webhook, types)
    if links is not None:
        webhook.links = links
    if links or is_paused is False:
        webhook.manager = manager
    if is_paused:
        webhook.paused_for = webhook.paused_for or Pause.ASKED
    elif is_paused is False:
        webhook.paused_for, webhook.failures, webhook.not_before = "", 0, timezone.now()
    if skip_missed:
        _skip_missed(webhook)
    webhook.save()
    return webhook


@transaction.atomic
def send_test(*, caller: Caller, webhook: Webhook) -> Delivery:
    """Queue a test, unless one waits. It is tried once, even while the webhook is paused."""
    require_managing(caller, webhook.club)
    TESTS.count(webhook.club_id, f"A club sends at most {TESTS.most} tests a minute.")
    deliveries = _locked(webhook).deliveries
    queue_on_commit(tasks.deliver, webhook.pk)
    return deliveries.pending().filter(about=TEST).first() or deliveries.create(about=TEST)


@transaction.atomic
def delete_webhook(*, caller: Caller, webhook: Webhook) -> None:
    require_managing(caller, webhook.club)
    _locked(webhook).delete()


@transaction.atomic
def adjust_restored_webhooks(*, pause: bool) -> None:
    """Skip what chats had yet to hear, as they may have heard it since the backup was made.

    A program is sent it again, since it can tell a repeat by its id.
    """
    for webhook in Webhook.objects.select_for_update(no_key=True):
        if webhook.is_chat:
            _skip_missed(webhook)
        if pause:
            webhook.paused_for = webhook.paused_for or Pause.RESTORED
        webhook.save()


def _locked(webhook: Webhook) -> Webhook:
    locked: Webhook = one_of(Webhook.objects.select_for_update(), "webhook", pk=webhook.pk)
    return locked


def _set_types(webhook: Webhook, types: Sequence[str]) -> None:
    offered = CHAT_TYPES if webhook.is_chat else ChangeType.values
    if not types:
        raise Invalid("Choose at least one thing to post.", field="types")
    if not set(types) <= set(offered):
        raise Invalid(f"This format takes only these types: {', '.join(offered)}.", field="types")
    webhook.types = list(dict.fromkeys(types))


def _skip_missed(webhook: Webhook) -> None:
    webhook.deliveries.pending().update(status=DeliveryStatus.SKIPPED)
    webhook.read_to = end_of_log(webhook.club_id)

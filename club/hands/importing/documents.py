"""Keeps the ledgers and tournament summaries of an upload."""

from datetime import datetime

from club.common.text import site_name
from club.hands.importing.hand_row import column_text
from club.hands.models import Hand, Import, Ledger, Night, TournamentSummary
from club.hands.services.nights import night_on
from poker.formats import Document, TournamentResult
from poker.formats.pokernow import ledger
from poker.formats.pokernow.draft import SITE as POKERNOW


def store_document(upload: Import, document: Document) -> None:
    if isinstance(document, TournamentResult):
        TournamentSummary.objects.create(
            club=upload.club,
            upload=upload,
            night=_night(upload, document.started_at),
            site=column_text(document.site),
            tournament_id=column_text(document.tournament_id),
            entries=document.entries,
            buy_in=document.buy_in,
            currency=column_text(document.currency),
            is_finished=document.is_finished,
            finishes=[
                each._replace(name=site_name(each.name))._asdict() for each in document.finishes
            ],
        )
    elif isinstance(document, ledger.Ledger):
        Ledger.objects.create(
            club=upload.club,
            upload=upload,
            night=_night(upload, document.started_at),
            site=POKERNOW,
            started_at=document.started_at or upload.created_at,
            stays=[
                [site_name(stay.name), site_name(stay.site_id), stay.net] for stay in document.stays
            ],
        )


def date_ledgers(upload: Import) -> None:
    """Give the upload's undated ledgers the start of the PokerNow game that came with them."""
    # A spreadsheet spoils a ledger's times when it saves the file again.
    undated = upload.ledgers.filter(started_at=upload.created_at)
    hands = Hand.objects.filter(links__upload=upload, site=POKERNOW).order_by("started_at")
    if undated.exists() and (first := hands.first()):
        undated.update(started_at=first.started_at, night=first.night_id)


def _night(upload: Import, started_at: datetime | None) -> Night:
    return night_on(club=upload.club, day=upload.club.night_of(started_at or upload.created_at))

"""Writes one batch of an import. Call it with the club's results lock held."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from uuid import UUID

from club.common.signals import send
from club.hands import signals
from club.hands.importing.bulk import insert_rows, reserve_ids
from club.hands.importing.documents import store_document
from club.hands.importing.matching import HandMatcher, LinkRow, Match, StoredHand, is_shorter
from club.hands.importing.notes import CONFLICT, NoteWriter
from club.hands.importing.prepare import HERO, Entry, FaultEntry, PreparedHand
from club.hands.importing.row_builder import RowBuilder
from club.hands.importing.undoing import replace_log
from club.hands.models import Hand, HandPlayer, Import, ImportLink
from club.hands.models.cards import pack_cards, unpack_cards
from club.hands.rows import HandRow, PlacedRow, SeatRow
from club.hands.services.settling import (
    announce_change,
    announce_private_cards,
    holdings_of,
    write_results,
)
from poker.history.packing import unpack
from poker.history.verdict import UNSUPPORTED, Finding

NEW = "new"
DUPLICATE = "duplicate"
DOCUMENTS = "documents"
UNDATED = "undated"
UNZONED = "unzoned"
_CONFLICT_MESSAGE = (
    "The club has a hand with this id, but with other play or another payout. It was kept."
)
_COLUMNS_FROM_FILE = (
    *("log", "started_at", "is_dated", "size", "big_blind", "tournament", "next_number", "site"),
    *("number", "table_name", "table_size", "tournament_id", "currency", "places", "level"),
    "buy_in",
)


def store_batch(upload: Import, entries: Sequence[Entry], notes: NoteWriter) -> Counter[str]:
    """Store the hands, links, documents and notes, and count them by kind."""
    batch = _Batch(upload, [each for each in entries if isinstance(each, PreparedHand)], notes)
    for entry in entries:
        if isinstance(entry, PreparedHand):
            batch.add(entry)
        elif isinstance(entry, FaultEntry):
            batch.counts[entry.status] += 1
            notes.add(entry)
        else:
            batch.counts[DOCUMENTS] += 1
            store_document(upload, entry)
    batch.write()
    notes.write()
    return batch.counts


class _Batch:
    """Sorts hands into new, reread, duplicate and conflicting ones, and then writes them.

    Its dictionaries are by hand id. The methods that change stored hands return their nights.
    """

    def __init__(
        self, upload: Import, prepared_hands: list[PreparedHand], notes: NoteWriter
    ) -> None:
        self.counts: Counter[str] = Counter()
        self._upload = upload
        self._notes = notes
        self._matcher = HandMatcher(upload, prepared_hands)
        self._ids = iter(reserve_ids(Hand, len(prepared_hands)) if prepared_hands else ())
        self._new: dict[int, PreparedHand] = {}
        self._reread: dict[int, PreparedHand] = {}
        self._fuller_logs: dict[int, str] = {}
        self._hero_seats: dict[int, int] = {}
        self._links: dict[int, LinkRow] = {}
        self._relinked: list[int] = []

    def add(self, prepared: PreparedHand) -> None:
        stored, match = self._matcher.find(prepared)
        if stored is None:
            stored = self._matcher.hands[prepared.key] = StoredHand(
                next(self._ids), prepared.row.log
            )
            self._new[stored.pk] = prepared
            self._count_new(stored, prepared)
        elif self._is_from_earlier_reading(stored):
            if match is Match.DIFFERENT or not is_shorter(stored.log, prepared):
                self._reread[stored.pk], stored.log = prepared, prepared.row.log
            self._count_new(stored, prepared)
        elif match is Match.DIFFERENT:
            self.counts[CONFLICT] += 1
            finding = Finding(CONFLICT, _CONFLICT_MESSAGE, line=prepared.source.line or None)
            self._note(stored, prepared, CONFLICT, finding)
            return
        else:
            self.counts[DUPLICATE] += 1
            if stored.table_id:
                return
            self._take_additions(stored, prepared, match)
        self._link(stored, prepared)

    def write(self) -> None:
        upload = self._upload
        builder = RowBuilder(upload, [*self._new.values(), *self._reread.values()])
        hands, all_seats, new = [], [], []
        for pk, prepared in self._new.items():
            placed, seats = builder.rows(pk, prepared)
            hands.append(placed + prepared.row)
            all_seats += seats
            new.append(signals.SettledHand(prepared.row, prepared.night, seats))
        insert_rows(Hand, PlacedRow._fields + HandRow._fields, hands)
        insert_rows(HandPlayer, SeatRow._fields, all_seats)
        ImportLink.objects.filter(upload=upload, hand__in=self._relinked).delete()
        insert_rows(ImportLink, LinkRow._fields, list(self._links.values()))
        if new:
            send(signals.HandsSettled(club_id=upload.club_id, hands=new))
        nights = [
            *self._rewrite_reread_hands(builder),
            *self._store_fuller_logs(),
            *self._name_heroes(builder),
        ]
        announce_change(upload.club_id, nights)
        announce_private_cards(upload.club_id, self._links.keys() - self._new.keys())

    def _is_from_earlier_reading(self, stored: StoredHand) -> bool:
        """Say whether this import brought the hand in, and is now being read again."""
        link = stored.own_links.get(self._upload.pk)
        is_first = stored.first_upload == self._upload.pk
        return is_first and link is not None and link.reading < self._upload.reading

    def _count_new(self, stored: StoredHand, prepared: PreparedHand) -> None:
        result = prepared.row
        self.counts[NEW] += 1
        self.counts[result.audit] += 1
        if prepared.started_at is None:
            self.counts[UNDATED] += 1
        elif prepared.source.zone_is_unknown:
            self.counts[UNZONED] += 1
        # Another game that adds up is no fault.
        if prepared.finding and not (result.audit == UNSUPPORTED and result.counted):
            self._note(stored, prepared, result.audit, prepared.finding)

    def _note(
        self, stored: StoredHand, prepared: PreparedHand, status: str, finding: Finding
    ) -> None:
        fault = FaultEntry(prepared.location, status, finding, prepared.source.hand_id)
        self._notes.add(fault, hand_id=stored.pk)

    def _take_additions(self, stored: StoredHand, prepared: PreparedHand, match: Match) -> None:
        """Take from a second export what the first lacked."""
        if match is Match.FULLER:
            self._fuller_logs[stored.pk] = stored.log = prepared.row.log
        for seat in prepared.lineup if stored.labels else ():
            if seat.name == HERO and str(seat.number) in (stored.labels or ()):
                self._hero_seats[stored.pk] = seat.number

    def _link(self, stored: StoredHand, prepared: PreparedHand) -> None:
        """Record that this import holds the hand, with the private cards that it knows."""
        upload = self._upload
        hero = prepared.source.hero or 0
        cards, unplaced, held = prepared.cards, prepared.unplaced, prepared.holdings
        log = "" if prepared.row.log == stored.log else prepared.row.log
        if earlier := stored.own_links.get(upload.pk):
            self._relinked.append(stored.pk)
            if earlier.reading == upload.reading:
                cards = pack_cards(unpack_cards(cards) | unpack_cards(earlier.cards))
                hero, unplaced = earlier.hero or hero, bytes(earlier.unplaced) or unplaced
                log = log and earlier.log
        if prepared.row.log != stored.log or cards != prepared.cards:
            held = holdings_of(unpack(stored.log), cards)
        link = LinkRow(stored.pk, upload.pk, upload.reading, hero, cards, unplaced, held, log)
        self._links[stored.pk] = stored.own_links[upload.pk] = link

    def _rewrite_reread_hands(self, builder: RowBuilder) -> list[UUID]:
        """Replace what an earlier reading made of its hands. Their ids and picks stay."""
        nights = []
        stored: dict[int, dict[int, UUID | None]] = defaultdict(dict)
        rows = HandPlayer.objects.filter(hand__in=self._reread)
        for pk, seat, player in rows.values_list("hand", "seat", "player"):
            stored[pk][seat] = player
        for hand in Hand.objects.filter(pk__in=self._reread):
            prepared = self._reread[hand.pk]
            placed, seats = builder.rows(hand.pk, prepared)
            columns = {name: getattr(prepared.row, name) for name in _COLUMNS_FROM_FILE}
            columns |= {"night_id": placed.night_id, "labels": placed.labels}
            # Another member's export may have named a seat that is a hash in this one.
            seated = stored[hand.pk]
            seats = [
                each._replace(player_id=each.player_id or seated.get(each.seat)) for each in seats
            ]
            is_reseated = seated != {each.seat: each.player_id for each in seats}
            if is_reseated or any(getattr(hand, name) != value for name, value in columns.items()):
                nights += [hand.night_id, placed.night_id]
                Hand.objects.filter(pk=hand.pk).update(**columns)
                hand.seats.all().delete()
                insert_rows(HandPlayer, SeatRow._fields, seats)
                hand.refresh_from_db()
                write_results(hand)
        return nights

    def _store_fuller_logs(self) -> list[UUID]:
        hands = list(Hand.objects.filter(pk__in=self._fuller_logs))
        for hand in hands:
            hand.links.filter(log="").exclude(upload=self._upload).update(log=hand.log)
            replace_log(hand, self._fuller_logs[hand.pk])
        return [hand.night_id for hand in hands]

    def _name_heroes(self, builder: RowBuilder) -> list[UUID]:
        """Seat this export's Hero where the stored hand has only a site's hash."""
        if not self._hero_seats:
            return []
        seated = HandPlayer.objects.filter(hand__in=self._hero_seats, player=builder.hero_id)
        unnamed = self._hero_seats.keys() - set(seated.values_list("hand", flat=True))
        for seat in set(self._hero_seats.values()):
            hands = [pk for pk in unnamed if self._hero_seats[pk] == seat]
            HandPlayer.objects.filter(hand__in=hands, seat=seat, player=None).update(
                player=builder.hero_id
            )
        return list(Hand.objects.filter(pk__in=unnamed).values_list("night", flat=True))

"""Writes one batch of an import. The caller's transaction holds the book's lock."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from uuid import UUID

from club.common.signals import send
from club.hands import signals
from club.hands.importing.bulk import insert_rows, reserve_ids
from club.hands.importing.documents import store_document
from club.hands.importing.matching import LinkRow, Match, Shelf, Stored, is_shorter
from club.hands.importing.notes import CONFLICT, Notes
from club.hands.importing.prepare import Arrival, Entry, Fault
from club.hands.importing.row_builder import HERO, Clerk
from club.hands.importing.undoing import retell
from club.hands.models import Hand, HandPlayer, Import, ImportLink
from club.hands.models.cards import pack_cards, unpack_cards
from club.hands.rows import HandRow, SeatRow
from club.hands.services.settling import announce_change, holdings_of, write_results
from poker.history.packing import unpack
from poker.history.verdict import UNSUPPORTED, Finding

NEW = "new"
DUPLICATE = "duplicate"
DOCUMENTS = "documents"
UNDATED = "undated"
_CONFLICT = "The club has a hand with this id, but with other play or another payout. It was kept."
_AS_READ = (
    *("log", "started_at", "is_dated", "size", "big_blind", "tournament", "next_number", "site"),
    *("number", "table_name", "table_size", "tournament_id", "currency", "labels", "places"),
)


def store_batch(upload: Import, entries: Sequence[Entry], notes: Notes) -> Counter[str]:
    """Store the hands, links, documents and notes, and count them by kind."""
    batch = _Batch(upload, [each for each in entries if isinstance(each, Arrival)], notes)
    for entry in entries:
        if isinstance(entry, Arrival):
            batch.add(entry)
        elif isinstance(entry, Fault):
            batch.counts[entry.status] += 1
            notes.add(entry)
        else:
            batch.counts[DOCUMENTS] += 1
            store_document(upload, entry)
    batch.write()
    notes.write()
    return batch.counts


class _Batch:
    def __init__(self, upload: Import, arrivals: list[Arrival], notes: Notes) -> None:
        self.counts: Counter[str] = Counter()
        self._upload = upload
        self._notes = notes
        self._shelf = Shelf(upload, arrivals)
        self._ids = iter(reserve_ids(Hand, len(arrivals)) if arrivals else ())
        self._new: dict[int, Arrival] = {}
        self._reread: dict[int, Arrival] = {}
        self._fuller: dict[int, str] = {}
        self._heroes: dict[int, int] = {}
        self._links: dict[int, LinkRow] = {}
        self._relinked: list[int] = []

    def add(self, arrival: Arrival) -> None:
        stored, match = self._shelf.find(arrival)
        if stored is None:
            stored = self._shelf.hands[arrival.key] = Stored(next(self._ids), arrival.log)
            self._new[stored.pk] = arrival
            self._count_new(stored, arrival)
        elif self._is_own_from_before(stored):
            if match is Match.DIFFERENT or not is_shorter(stored.log, arrival):
                self._reread[stored.pk], stored.log = arrival, arrival.log
            self._count_new(stored, arrival)
        elif match is Match.DIFFERENT:
            self.counts[CONFLICT] += 1
            finding = Finding(CONFLICT, _CONFLICT, line=arrival.public.source.line or None)
            self._note(stored, arrival, CONFLICT, finding)
            return
        else:
            self.counts[DUPLICATE] += 1
            if stored.table_id:
                return
            self._learn(stored, arrival, match)
        self._link(stored, arrival)

    def write(self) -> None:
        upload = self._upload
        clerk = Clerk(upload, [*self._new.values(), *self._reread.values()])
        new = [clerk.rows(pk, arrival) for pk, arrival in self._new.items()]
        insert_rows(Hand, HandRow._fields, [hand for hand, _, _ in new])
        insert_rows(HandPlayer, SeatRow._fields, [seat for _, _, seats in new for seat in seats])
        ImportLink.objects.filter(upload=upload, hand__in=self._relinked).delete()
        insert_rows(ImportLink, LinkRow._fields, list(self._links.values()))
        if new:
            send(
                signals.HandsSettled(
                    club_id=upload.club_id, hands=[signals.SettledHand(*each) for each in new]
                )
            )
        nights = [*self._rewrite(clerk), *self._lengthen(), *self._name_heroes(clerk)]
        announce_change(upload.club_id, nights)

    def _is_own_from_before(self, stored: Stored) -> bool:
        """Whether this import brought the hand in, and is now being read again."""
        link = stored.own_links.get(self._upload.pk)
        is_first = stored.first_upload == self._upload.pk
        return is_first and link is not None and link.reading < self._upload.reading

    def _count_new(self, stored: Stored, arrival: Arrival) -> None:
        result = arrival.result
        self.counts[NEW] += 1
        self.counts[result.audit] += 1
        if arrival.started_at is None:
            self.counts[UNDATED] += 1
        # Another game that adds up is no fault.
        if arrival.finding and not (result.audit == UNSUPPORTED and result.counted):
            self._note(stored, arrival, result.audit, arrival.finding)

    def _note(self, stored: Stored, arrival: Arrival, status: str, finding: Finding) -> None:
        fault = Fault(arrival.place, status, finding, arrival.public.source.hand_id)
        self._notes.add(fault, hand_id=stored.pk)

    def _learn(self, stored: Stored, arrival: Arrival, match: Match) -> None:
        """Take from a second export what the first lacked."""
        if match is Match.FULLER:
            self._fuller[stored.pk] = stored.log = arrival.log
        for seat in arrival.public.seats if stored.labels else ():
            if seat.name == HERO and str(seat.number) in (stored.labels or ()):
                self._heroes[stored.pk] = seat.number

    def _link(self, stored: Stored, arrival: Arrival) -> None:
        upload = self._upload
        hero = arrival.public.source.hero or 0
        cards, unplaced, held = arrival.cards, arrival.unplaced, arrival.holdings
        log = "" if arrival.log == stored.log else arrival.log
        if earlier := stored.own_links.get(upload.pk):
            self._relinked.append(stored.pk)
            if earlier.reading == upload.reading:
                cards = pack_cards(unpack_cards(cards) | unpack_cards(earlier.cards))
                hero, unplaced = earlier.hero or hero, bytes(earlier.unplaced) or unplaced
                log = log and earlier.log
        if arrival.log != stored.log or cards != arrival.cards:
            held = holdings_of(unpack(stored.log), cards)
        link = LinkRow(stored.pk, upload.pk, upload.reading, hero, cards, unplaced, held, log)
        self._links[stored.pk] = stored.own_links[upload.pk] = link

    def _rewrite(self, clerk: Clerk) -> list[UUID]:
        """Replace what an older reader made of these hands. Their ids and picks stay."""
        nights = []
        stored: dict[int, dict[int, UUID | None]] = defaultdict(dict)
        rows = HandPlayer.objects.filter(hand__in=self._reread)
        for pk, seat, player in rows.values_list("hand", "seat", "player"):
            stored[pk][seat] = player
        for hand in Hand.objects.filter(pk__in=self._reread):
            row, _, seats = clerk.rows(hand.pk, self._reread[hand.pk])
            told = {name: getattr(row, name) for name in _AS_READ}
            # Another member's export may have named a seat that is a hash in this one.
            seated = stored[hand.pk]
            seats = [
                each._replace(player_id=each.player_id or seated.get(each.seat)) for each in seats
            ]
            is_reseated = seated != {each.seat: each.player_id for each in seats}
            if is_reseated or any(getattr(hand, name) != value for name, value in told.items()):
                nights += [hand.night_id, row.night_id]
                Hand.objects.filter(pk=hand.pk).update(**told, night_id=row.night_id)
                hand.seats.all().delete()
                insert_rows(HandPlayer, SeatRow._fields, seats)
                hand.refresh_from_db()
                write_results(hand)
        return nights

    def _lengthen(self) -> list[UUID]:
        hands = list(Hand.objects.filter(pk__in=self._fuller))
        for hand in hands:
            hand.links.filter(log="").exclude(upload=self._upload).update(log=hand.log)
            retell(hand, self._fuller[hand.pk])
        return [hand.night_id for hand in hands]

    def _name_heroes(self, clerk: Clerk) -> list[UUID]:
        """Where one member's export has a hash, another's may have its Hero."""
        if not self._heroes:
            return []
        seated = HandPlayer.objects.filter(hand__in=self._heroes, player=clerk.hero_id)
        unnamed = self._heroes.keys() - set(seated.values_list("hand", flat=True))
        for seat in set(self._heroes.values()):
            hands = [pk for pk in unnamed if self._heroes[pk] == seat]
            HandPlayer.objects.filter(hand__in=hands, seat=seat, player=None).update(
                player=clerk.hero_id
            )
        return list(Hand.objects.filter(pk__in=unnamed).values_list("night", flat=True))

"""Builds a whole replay from the record that a viewer may see."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from poker.audit.claims import gross_winnings
from poker.audit.settling import audit
from poker.cards.deck import Cards
from poker.engine.actions import BIG_BLIND, BUTTON_BLIND, DEAL, SMALL_BLIND
from poker.engine.hand import Hand
from poker.engine.player import Seat
from poker.engine.positions import POSITION_NAMES, positions
from poker.engine.pots import Award
from poker.engine.refusals import Refusal
from poker.engine.rules import Rules
from poker.frames import words
from poker.frames.chips import BOOKLET_CHIPS, chips_for_stakes
from poker.frames.play import FrameBuilder, blank_frame, blank_outline
from poker.frames.reasons import explain
from poker.frames.result import award_frames, settlement_frame, void_frame
from poker.frames.shapes import Frame, Replay, SeatOutline, number
from poker.history.record import HandRecord
from poker.history.verdict import INCOMPLETE, OK, Finding, Verdict

_FOUND_AT_THE_END = ("wrong_winner", "wrong_sum")


def replay(
    record: HandRecord,
    *,
    watching: int | None = None,
    all_cards: bool = False,
    stated: bool = False,
    void: bool = False,
    chips: Mapping[str, int] = BOOKLET_CHIPS,
    odds: bool = True,
) -> Replay:
    """Return every frame of a hand, finished or in play, for the viewer whose record this is.

    Only the cards of the seat being watched, by default the viewer's own, are face up before
    they are shown; with `all_cards`, all that the record knows. `stated` settles a mismatch as
    the source did. `chips` gives each colour's value. Without `odds`, the frames leave out
    equities and outs, which are most of the work.
    """
    known = _known_cards(record)
    if watching not in {seat.number for seat in record.seats}:
        watching = _own_seat(record)
    face_up = {seat: cards for seat, cards in known.items() if all_cards or seat == watching}
    public = record.with_hole_cards({})
    verdict = audit(public)
    values = chips_for_stakes(chips, record.rules.big_blind)
    frames, hand = _frames_of_play(public, face_up, values, odds)
    payout = (verdict.as_stated() if stated else verdict).payout
    if void:
        frames.append(void_frame(frames[-1], public))
    elif payout is not None:
        last = frames[-1]
        awards = (
            _awards_as_paid(verdict, record.rules.chip) if hand and payout is verdict.payout else []
        )
        if hand and len(awards) > 1:
            frames += award_frames(last, hand, awards, values)
        told = [explain(hand, award, awards, values) for award in awards] if hand else []
        frames.append(settlement_frame(last, public, payout, told))
    for step, frame in enumerate(frames):
        frame["step"] = step
    _attach_finding(frames, public, verdict)
    return {
        "title": words.title(record.rules, record.game),
        "variant": record.variant.name if record.variant else None,
        "hole_cards": record.rules.variant.hole_cards,
        "button": record.button,
        "big_blind": number(record.rules.big_blind),
        "watching": watching,
        "seats": _seat_outlines(record),
        "frames": frames,
    }


def before_the_deal(rules: Rules, seats: Sequence[Seat]) -> Replay:
    """Return a replay of one frame, for a table that has no hand to show."""
    return {
        "title": words.title(rules),
        "variant": rules.variant.name,
        "hole_cards": rules.variant.hole_cards,
        "button": 0,
        "big_blind": number(rules.big_blind),
        "watching": None,
        "seats": [blank_outline(seat) for seat in sorted(seats)],
        "frames": [blank_frame(seats, "waiting", ["Waiting for the deal."])],
    }


def step_of(record: HandRecord, finding: Finding) -> int | Literal["end"]:
    """Return the step of the replay at which the audit's finding shows."""
    if finding.action_index is None:
        return "end" if finding.code in _FOUND_AT_THE_END else 0
    # Flagging the turn for a repeated card would tell everyone what an unshown hand holds.
    if is_about_unshown_cards(record, finding):
        return 0
    return sum(action.kind != DEAL for action in record.actions[: finding.action_index + 1])


def is_about_unshown_cards(public: HandRecord, finding: Finding) -> bool:
    """Say whether a public record's finding is a misdeal that its public cards do not show."""
    return public.misdeal is not None and audit(replace(public, misdeal=None)).finding != finding


def _known_cards(record: HandRecord) -> dict[int, Cards]:
    if record.variant is None:
        return {}
    size = record.variant.hole_cards  # an illegal hand may list more
    return {seat: cards[:size] for seat, cards in record.known_cards().items()}


def _own_seat(record: HandRecord) -> int | None:
    private = list(record.hole_cards())
    return record.source.hero or (private[0] if len(private) == 1 else None)


def _frames_of_play(
    record: HandRecord, face_up: Mapping[int, Cards], chips: Mapping[str, int], odds: bool
) -> tuple[list[Frame], Hand | None]:
    if record.variant is None:
        why = f"{record.game} is not replayed; only its result is kept."
    else:
        try:
            builder = FrameBuilder(record, face_up, chips, odds=odds)
        except Refusal:
            why = "These seats and posts make no hand that can be replayed."
        else:
            return builder.frames(), builder.hand
    return [blank_frame(record.seats, "summary", [why])], None


def _awards_as_paid(verdict: Verdict, chip: int) -> list[Award]:
    """Return the engine's awards less any rake, or with odd chips as an accepted source has."""
    awards, payout = verdict.awards, verdict.payout
    if payout is not None and payout.rake:
        return _after_rake(awards, payout.won, chip)
    if verdict.status != OK or payout is None:
        return awards
    gross = gross_winnings(awards)
    due = {seat: payout.won.get(seat, 0) - won for seat, won in gross.items()}
    moved = []
    for award in awards:
        shares = dict(award.shares)
        for giver in shares:
            for taker in shares:
                odd = max(0, min(-due[giver], due[taker]))
                for seat, change in ((giver, -odd), (taker, odd)):
                    shares[seat] += change
                    due[seat] -= change
        moved.append(award._replace(shares=shares))
    return [_with_the_rest(award, due) for award in moved]


def _with_the_rest(award: Award, due: dict[int, int]) -> Award:
    """Take off `due` the odd chips that a source gave to the other board or the other half."""
    shares = dict(award.shares)
    for seat, share in award.shares.items():
        shares[seat] = max(0, share + due[seat])
        due[seat] -= shares[seat] - share
    return award._replace(shares=shares, amount=sum(shares.values()))


def _after_rake(awards: Sequence[Award], won: Mapping[int, int], chip: int) -> list[Award]:
    """Spread what each seat was paid over its awards in proportion, in whole chips."""
    gross, unspread = gross_winnings(awards), dict(won)
    raked = []
    for award in awards:
        shares = {}
        for seat, share in award.shares.items():
            left = unspread.get(seat, 0)
            in_proportion = left * share // (gross[seat] or 1) // chip * chip
            gross[seat] -= share
            # Rounding down must not leave more than the seat's later awards hold.
            shares[seat] = max(in_proportion, left - gross[seat])
            unspread[seat] = left - shares[seat]
        raked.append(award._replace(shares=shares))
    return raked


def _attach_finding(frames: list[Frame], record: HandRecord, verdict: Verdict) -> None:
    finding = verdict.finding
    if finding is None or verdict.status == INCOMPLETE or record.variant is None:
        return
    step = step_of(record, finding)
    frame = frames[-1 if step == "end" else min(step, len(frames) - 1)]
    frame["finding"] = {"code": finding.code, "rule": finding.rule, "message": finding.message}


def _seat_outlines(record: HandRecord) -> list[SeatOutline]:
    outlines = {seat.number: blank_outline(seat) for seat in sorted(record.seats)}
    for seat, position in positions(record).items():
        outlines[seat]["position"] = position
        outlines[seat]["position_name"] = POSITION_NAMES[position]
    for kind, seat, _ in record.posts:
        if kind in (SMALL_BLIND, BIG_BLIND, BUTTON_BLIND) and seat in outlines:
            outlines[seat]["blind"] = kind
    return list(outlines.values())

"""The last frames: each pot pushed to its winners, then the settlement."""

from collections.abc import Mapping, Sequence

from poker.audit.claims import gross_winnings
from poker.engine.actions import HOUSE_CHIPS
from poker.engine.hand import Hand
from poker.engine.pots import Award
from poker.frames import words
from poker.frames.chips import stack_up
from poker.frames.play import pot_frames
from poker.frames.reasons import explain, rake_of
from poker.frames.shapes import AwardFrame, Frame, Phrase, number
from poker.history.record import HandRecord
from poker.history.verdict import Payout


def _closing_frame(last: Frame, kind: str, phrase: Phrase) -> Frame:
    """Return a frame of the table as the play left it, with the bets gathered."""
    frame = last.copy()
    frame["seats"] = [
        {**seat, "bet": number(0), "chips": [], "did": "", "equity": None} for seat in last["seats"]
    ]
    frame["kind"] = kind
    frame["parts"] = phrase
    frame["text"] = words.plain(phrase)
    frame["label"] = "Result"
    frame["street"] = "result"
    frame["seat"] = frame["to_act"] = frame["price"] = frame["finding"] = None
    frame["pots"] = []
    return frame


def _wins(shares: Mapping[int, int], names: Mapping[int, str]) -> list[Phrase]:
    return [
        [f"{names.get(seat, f'Seat {seat}')} wins ", number(share), "."]
        for seat, share in shares.items()
    ]


def _rake(amount: int) -> list[Phrase]:
    return [["The rake is ", number(amount), "."]] if amount > 0 else []


def award_frames(
    last: Frame, hand: Hand, awards: Sequence[Award], chips: Mapping[str, int]
) -> list[Frame]:
    """Return a frame for each award in a dealer's order, the last side pot first."""
    names = {player.seat: player.name for player in hand.players}
    order = sorted(awards, key=lambda award: -award.pot)
    frames = []
    for count, award in enumerate(order, 1):
        told = explain(hand, award, awards, chips)
        paid = _wins(award.shares, names) + _rake(rake_of(award))
        frame = _closing_frame(last, "award", words.sentences([[f"{told['name']}:"], *paid]))
        frame["rake"] = number(sum(map(rake_of, order[:count])))
        frame["awards"] = [told]
        left = [
            pot._replace(amount=sum(other.amount for other in order[count:] if other.pot == index))
            for index, pot in enumerate(hand.pots())
        ]
        frame["pots"] = [pot for pot in pot_frames(left, chips) if pot["amount"]]
        pushed = gross_winnings(order[:count])
        for seat in frame["seats"]:
            seat["bet"] = number(pushed.get(seat["seat"], 0))
            seat["chips"] = stack_up(pushed.get(seat["seat"], 0), chips)
        frames.append(frame)
    return frames


def settlement_frame(
    last: Frame, record: HandRecord, payout: Payout, awards: list[AwardFrame]
) -> Frame:
    """Return the last frame, with every seat's winnings, net and finishing stack."""
    names = {seat.number: seat.name for seat in record.seats}
    outside = {s: n for s, n in record.claim.outside.items() if s in names} if record.claim else {}
    told = _wins(payout.won, names) + _rake(payout.rake)
    for who, amount in outside.items():
        if amount:
            verb = "gains" if amount > 0 else "gives up"
            told.append([f"{names[who]} {verb} ", number(abs(amount)), " outside the pot."])
    frame = _closing_frame(last, "result", words.sentences(told) or ["Nobody is paid."])
    came_in = sum(outside.values()) + sum(p.amount for p in record.posts if p.kind == HOUSE_CHIPS)
    frame["awards"] = awards
    frame["pot"] = number(payout.pot)
    frame["rake"] = number(payout.rake)
    frame["outside"] = number(came_in)
    frame["unpaid"] = number(came_in - sum(payout.nets.values()) - payout.rake)
    for seat, start in zip(frame["seats"], sorted(record.seats), strict=True):
        net = payout.nets.get(start.number, 0)
        seat["stack"] = number(start.stack + net)
        seat["net"] = number(net)
        seat["won"] = number(payout.won.get(start.number, 0))
        seat["all_in"] = False
    return frame


def void_frame(last: Frame, record: HandRecord) -> Frame:
    """Return the last frame of a void hand, with every chip back where it began."""
    frame = _closing_frame(last, "void", ["The hand is void, and all chips go back."])
    frame["pot"] = frame["outside"] = number(0)
    for seat, start in zip(frame["seats"], sorted(record.seats), strict=True):
        seat["stack"] = number(start.stack)
        seat["all_in"] = False
    return frame

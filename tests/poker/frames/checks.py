from poker.audit.settling import audit
from poker.frames.shapes import number


def assert_adds_up(record, frames, *, stated=False):
    """Every frame conserves chips, and the last is the settlement."""
    start = number(sum(seat.stack for seat in record.seats))
    for frame in frames:
        held = sum(seat["stack"] + seat["bet"] for seat in frame["seats"])
        in_pots = sum(pot["amount"] for pot in frame["pots"])
        assert held + in_pots + frame["rake"] + frame["unpaid"] == start + frame["outside"], frame
        assert stated or not frame["unpaid"]
        for award in frame["awards"]:
            paid = sum(share["amount"] for share in award["shares"])
            assert award["amount"] - paid == award["rake"] >= 0, frame
    verdict = audit(record)
    payout = verdict.stated if stated else verdict.payout
    if payout is None:
        assert frames[-1]["kind"] != "result"
        return
    assert {seat["seat"]: seat["stack"] for seat in frames[-1]["seats"]} == {
        seat.number: number(seat.stack + payout.nets[seat.number]) for seat in record.seats
    }
    assert frames[-1]["rake"] == number(payout.rake)
    assert not frames[-1]["pots"]

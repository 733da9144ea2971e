"""Reading what a source claims was paid, and weighing it against the engine's awards."""

from collections.abc import Mapping, Sequence
from typing import Final

from poker.audit.tally import Stakes
from poker.engine.actions import ANTE
from poker.engine.pots import Award, uncalled_bet
from poker.history.record import Claim, HandRecord
from poker.history.verdict import Payout

MAX_UNSTATED_RAKE: Final = 10
"""Per cent of a cash pot. Where no rake is stated, a larger shortfall is not taken for one."""


def payout_of(won: dict[int, int], rake: int, stakes: Stakes, claim: Claim | None) -> Payout:
    """Build a payout from what each seat won, with any money from outside the pot."""
    nets = {seat: won.get(seat, 0) - paid for seat, paid in stakes.paid.items()}
    if claim is not None:
        for seat, amount in claim.outside.items():
            if seat in nets:
                nets[seat] += amount
    return Payout(nets, won, rake)


def stated_payout(record: HandRecord, claim: Claim, stakes: Stakes) -> Payout:
    """Return the source's result as a payout, leaving out returned bets and finding the rake."""
    won = claim.won
    if claim.stacks and not won:
        won = {
            seat.number: claim.stacks[seat.number]
            - claim.outside.get(seat.number, 0)
            - (seat.stack - stakes.paid[seat.number])
            for seat in record.seats
            if seat.number in claim.stacks
        }
    won = {seat: amount for seat, amount in won.items() if amount}
    shortfall = stakes.pot - sum(won.values())
    owner, returned = stakes.returned
    if 0 < returned <= won.get(owner, 0) and _counts_uncalled(record, claim, stakes, shortfall):
        won[owner] -= returned
        shortfall += returned
        if not won[owner]:
            del won[owner]
    if shortfall > 0 and record.rules.tournament:
        owner, unmatched = _unmatched_ante(record, stakes)
        if shortfall == unmatched:  # it is a pot of one, which some sources do not call won
            won[owner] = won.get(owner, 0) + unmatched
    rake = claim.rake
    if rake is None:
        rake = shortfall if _could_be_rake(record, stakes, shortfall) else 0
    return payout_of(won, rake, stakes, claim)


def _counts_uncalled(record: HandRecord, claim: Claim, stakes: Stakes, shortfall: int) -> bool:
    """Say whether the stated winnings hold the bet that came back."""
    if claim.includes_uncalled or not claim.may_include_uncalled:
        return claim.includes_uncalled
    rest = shortfall + stakes.returned[1]
    if claim.rake is None and shortfall < 0 and _could_be_rake(record, stakes, rest):
        return True
    return rest == (claim.rake or 0)


def _could_be_rake(record: HandRecord, stakes: Stakes, amount: int) -> bool:
    return 0 < 100 * amount <= MAX_UNSTATED_RAKE * stakes.pot and not record.rules.tournament


def _unmatched_ante(record: HandRecord, stakes: Stakes) -> tuple[int, int]:
    """Return the seat and the part of its ante that exceeds all that any other put in."""
    seat, excess = uncalled_bet(stakes.paid)
    has_ante = any(post.kind == ANTE and post.seat == seat for post in record.posts)
    return seat, excess if has_ante else 0


def balances(payout: Payout, stakes: Stakes) -> bool:
    """Say whether the whole pot, and no more, went to the players and the house."""
    return (
        payout.pot == stakes.pot
        and payout.rake >= 0
        and all(amount >= 0 and seat in stakes.paid for seat, amount in payout.won.items())
    )


def gross_winnings(awards: Sequence[Award]) -> dict[int, int]:
    """Add up each seat's shares of the awards, before rake."""
    won: dict[int, int] = {}
    for award in awards:
        for seat, share in award.shares.items():
            won[seat] = won.get(seat, 0) + share
    return won


def agrees(stated: Payout, awards: Sequence[Award], *, chip: int) -> bool:
    """Say whether a result that balances differs from the awards only in odd chips and rake."""
    least: dict[int, int] = {}
    most: dict[int, int] = {}
    for award in awards:
        parts = [other for other in awards if other.pot == award.pot]
        ways = len({part.board for part in parts}) * (2 if award.half else 1) * len(award.shares)
        whole_chips, odd = divmod(sum(part.amount for part in parts), ways * chip)
        for seat, share in award.shares.items():
            least[seat] = least.get(seat, 0) + min(share, whole_chips * chip)
            most[seat] = most.get(seat, 0) + max(share, (whole_chips + (odd > 0)) * chip)
    return all(won <= most.get(seat, 0) for seat, won in stated.won.items()) and all(
        due - stated.rake <= stated.won.get(seat, 0) for seat, due in least.items()
    )


def take_rake(won: Mapping[int, int], rake: int, *, chip: int) -> dict[int, int]:
    """Return the winnings less the rake, which each winner bears in proportion."""
    pot = sum(won.values())
    after = {seat: amount - rake * amount // pot // chip * chip for seat, amount in won.items()}
    owing = sum(after.values()) - (pot - rake)
    for seat in reversed(list(after)):
        part = min(owing, after[seat])
        after[seat] -= part
        owing -= part
    return after

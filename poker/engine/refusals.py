"""Why the engine turns something down. A refusal changes nothing."""

from typing import ClassVar


class Refusal(Exception):
    """A broken rule, with a stable `code`, the `rule`'s number and any legal range of amounts."""

    code: ClassVar[str] = "refused"
    can_be_ruled: ClassVar[bool] = False
    """It can happen at a real table, so a ruling may let it stand."""

    def __init__(
        self, message: str, rule: str, minimum: int | None = None, maximum: int | None = None
    ) -> None:
        super().__init__(message)
        self.message = message
        self.rule = rule
        self.minimum = minimum
        self.maximum = maximum


class BadSeating(Refusal):
    code: ClassVar[str] = "bad_seating"


class BadBlinds(Refusal):
    code: ClassVar[str] = "bad_blinds"


class CashOnly(Refusal):
    code: ClassVar[str] = "cash_only"


class BadPost(Refusal):
    code: ClassVar[str] = "bad_post"
    can_be_ruled: ClassVar[bool] = True


class NotInHand(Refusal):
    code: ClassVar[str] = "not_in_hand"


class OutOfTurn(Refusal):
    code: ClassVar[str] = "out_of_turn"
    can_be_ruled: ClassVar[bool] = True


class BettingClosed(Refusal):
    code: ClassVar[str] = "betting_closed"


class BettingOpen(Refusal):
    code: ClassVar[str] = "betting_open"
    can_be_ruled: ClassVar[bool] = True


class CannotCheck(Refusal):
    code: ClassVar[str] = "cannot_check"
    can_be_ruled: ClassVar[bool] = True


class WrongAction(Refusal):
    """A call of nothing, a bet over a bet, a raise of nothing, or no action at all."""

    code: ClassVar[str] = "wrong_action"


class WrongCall(Refusal):
    code: ClassVar[str] = "wrong_call"
    can_be_ruled: ClassVar[bool] = True


class CannotRaise(Refusal):
    code: ClassVar[str] = "cannot_raise"
    can_be_ruled: ClassVar[bool] = True


class RaiseTooSmall(Refusal):
    code: ClassVar[str] = "raise_too_small"
    can_be_ruled: ClassVar[bool] = True


class RaiseTooLarge(Refusal):
    code: ClassVar[str] = "raise_too_large"
    can_be_ruled: ClassVar[bool] = True


class NotEnoughChips(Refusal):
    code: ClassVar[str] = "not_enough_chips"


class NotWholeChips(Refusal):
    code: ClassVar[str] = "not_whole_chips"
    can_be_ruled: ClassVar[bool] = True


class CardRepeated(Refusal):
    code: ClassVar[str] = "card_repeated"


class WrongCards(Refusal):
    code: ClassVar[str] = "wrong_cards"


class MustShow(Refusal):
    code: ClassVar[str] = "must_show"
    can_be_ruled: ClassVar[bool] = True


class CannotRunAgain(Refusal):
    code: ClassVar[str] = "cannot_run_again"

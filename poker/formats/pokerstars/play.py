"""Reads the lines of one hand, from its seats to its summary."""

import re
from typing import Final

from poker.engine.actions import (
    BIG_BLIND,
    BOARD,
    DEAL,
    DEALER,
    FOLD,
    HOUSE_CHIPS,
    MUCK,
    SHOW,
    WAGERS,
    Action,
    Post,
)
from poker.engine.player import Seat
from poker.engine.variants import Omaha, Variant
from poker.formats.pokerstars.words import (
    BOARDS,
    MONEY,
    read_board,
    read_cards,
    read_decision,
    read_fees,
    read_money,
    read_post,
    read_seat,
)
from poker.history.record import Claim

SUMMARY: Final = "*** SUMMARY ***"
HOLE_CARDS: Final = "*** HOLE CARDS ***"
DECLARATION: Final = 'Burncard [observer] said, "'
"""Starts the chat line, which trackers skip, in which our exports declare their table's rules."""

_NO_NEW_ROUND: Final = ("*** 3rd STREET", "*** DEALING HANDS", "*** PRE-FLOP")
_IDLE_WORDS: Final = (
    *("is ", "has ", "was ", "will ", "sits ", "joins ", "leaves ", "said, ", "doesn't ", "does "),
    *("doesn\u2019t ", "re-buys ", "takes ", "adds ", "wins ", "finished ", "Chooses "),
    *("declines ", "enters ", "received ", "bought ", "Table deposit ", "get an all-in insurance"),
)
_DRAW_WORDS: Final = ("discards", "stands pat")
_ABSENT_WORDS: Final = ("is sitting out", "sits out", "will be allowed")
_PLACE: Final = re.compile(r"finished the tournament in (\d{1,7})|wins the tournament")
_OUTSIDE: Final = re.compile(
    r"(?:cashed out the hand for|Receives Cashout|Receives All-in Insurance compensation"
    r"|get \w+ compensation of all-in insurance"
    rf"|(Pays Cashout Risk|pay premium of all-in insurance)) \(?({MONEY})"
)
_WON: Final = re.compile(rf" won \(({MONEY})\)")
_HOUSE_CHIPS: Final = re.compile(rf"(?:Cash Drop to Pot ?: total|STP added:) ({MONEY})", re.I)
_SUMMARY_CARDS: Final = re.compile(r" (mucked|showed) \[([^\[\]]*)\]")


class HandBody:
    """Gathers a hand's seats and actions. After a ValueError, `line` is the line at fault."""

    def __init__(self, first_line: int, variant: Variant | None) -> None:
        self.line = first_line
        self.seats: list[Seat] = []
        self.remarks: dict[int, str] = {}  # by seat: "is sitting out", "out of hand", "[hero]"
        self.posts: list[Post] = []
        self.actions: list[Action] = []
        self.action_lines: list[int] = []
        self.claim = Claim(won={}, stacks={}, outside={}, may_include_uncalled=True)
        self.places: dict[int, int] = {}
        self.dealt: list[int] = []
        self.boards = 1
        self.declaration = ""
        self.is_cancelled = False
        self.has_total = False
        self.has_shown_fold = False
        self._has_cards = variant is not None  # in other games only the bets are read
        self._is_omaha = isinstance(variant, Omaha)
        self._seat_of: dict[str, int] = {}
        self._shown: list[Action] = []

    def read(self, lines: list[str]) -> None:
        """Read the lines between the table's line and the summary."""
        seat_of, actions, action_lines = self._seat_of, self.actions, self.action_lines
        for line in lines[self._read_seats(lines) :]:
            self.line += 1
            # Names may hold ": ", but what a player does never does.
            name, _, words = line.rpartition(": ")
            if name in seat_of:
                action = read_decision(seat_of[name], words)
                if action is None:
                    action = self._player_line(seat_of[name], words)
            elif line.startswith("Dealt to "):
                action = self._deal(line)
            elif line.startswith("*** "):
                action = None if line == HOLE_CARDS else self._street(line)
            else:
                action = self._other_line(line)
            if action is not None:
                actions.append(action)
                action_lines.append(self.line)

    def read_summary(self, lines: list[str]) -> None:
        """Read what only the summary tells: fees, cards, and a pot that was kept back."""
        self.line += 1
        for line in lines:
            self.line += 1
            if "[" in line:
                if line.startswith("Seat "):
                    self._summary_seat(line)
            elif line.startswith("Total pot "):
                fees = line.partition("|")[2]
                self.claim.rake = read_fees(fees) if fees else None
                self.has_total = True
            elif line == HOLE_CARDS:
                raise ValueError("Another hand starts here without a header.")

    def _read_seats(self, lines: list[str]) -> int:
        """Read the list of seats, and return how many lines it took."""
        first, seat_of, highest = self.line, self._seat_of, 0
        for line in lines:
            self.line += 1
            listed = read_seat(line)
            if listed is not None:
                seat, remark = listed
                number, name = seat.number, seat.name
                if name in seat_of or (number <= highest and number in seat_of.values()):
                    raise ValueError("This seat or this player is listed twice.")
                if number > highest:
                    highest = number
                seat_of[name] = number
                self.seats.append(seat)
                if remark:
                    self.remarks[number] = remark
            elif line:
                self.line -= 1
                break
        return self.line - first

    def _deal(self, line: str) -> Action | None:
        words = line.removeprefix("Dealt to ")
        if words in self._seat_of or not self._has_cards:
            return None
        name, _, cards = words.rpartition(" [")
        if name not in self._seat_of or line[-1] != "]":
            return self._other_line(line)
        self.dealt.append(self._seat_of[name])
        return read_cards(DEAL, self._seat_of[name], cards)

    def _street(self, line: str) -> Action | None:
        title, bracket, _ = line.partition(" [")
        board = BOARDS.get(title.rstrip())
        if board is None and not title.endswith("***"):
            return self._other_line(line)
        if not self._has_cards:
            is_new_round = not (board or "SHOW" in title or title.startswith(_NO_NEW_ROUND))
            return Action(BOARD) if is_new_round else None
        if board is None:
            return None
        if not bracket or line[-1] != "]":
            raise ValueError("A street's cards should stand in brackets, such as [As Td 2c].")
        if board >= self.boards:
            self.boards = board + 1
        return read_board(board, line.rpartition("[")[2])

    def _player_line(self, seat: int, words: str) -> Action | None:
        post = read_post(seat, words)
        if post is not None:
            self.posts.append(post)
        elif words.startswith("shows ["):
            return self._show(seat, words.partition("[")[2])
        elif words.startswith("mucks"):
            return self._muck(seat)
        elif words.startswith("folds ["):
            self.has_shown_fold = True
            self._append(Action(FOLD, seat))
            return self._show(seat, words.partition("[")[2])
        elif words.startswith(_DRAW_WORDS) and not self._has_cards:
            return Action(BOARD)  # single-draw games mark their second round in no other way
        elif not self._note(seat, words) and not words.startswith(_IDLE_WORDS):
            raise ValueError("This is nothing that a player can do, or its amount is misspelt.")
        return None

    def _other_line(self, line: str) -> Action | None:
        name, _, words = line.rpartition(" collected ")
        if name in self._seat_of and " from " in words and words[-1] != '"':
            _add(self.claim.won, self._seat_of[name], read_money(words.partition(" from ")[0]))
            self.claim.line = self.claim.line or self.line
        elif line.startswith("Uncalled bet ("):
            self._uncalled(line.removeprefix("Uncalled bet (").partition(")")[0])
        elif line.endswith('"') and ' said, "' in line:
            if line.startswith(DECLARATION):
                self.declaration = line[len(DECLARATION) : -1]
        elif line:
            return self._rare_line(line)
        return None

    def _uncalled(self, amount: str) -> None:
        """Note a returned bet. It counts only in a walk, where converters return the big blind."""
        self.claim.may_include_uncalled = False
        if len(self.posts) > 1 and self.actions and self.actions[-1].kind in (FOLD, SHOW):
            kind, seat, blind = self.posts[-1]
            is_walk = all(action.kind not in WAGERS for action in self.actions)
            if is_walk and kind == BIG_BLIND and read_money(amount) == blind:
                _add(self.claim.won, seat, blind)
                self.claim.may_include_uncalled = True

    def _rare_line(self, line: str) -> Action | None:
        for name, seat in self._seat_of.items():
            if line.startswith(name) and line[len(name) : len(name) + 1] in (" ", ":"):
                words = line[len(name) + 1 :].lstrip()
                if words.startswith("shows ["):
                    return self._show(seat, words.partition("[")[2])
                if self._note(seat, words):
                    return None
        if line.lower().startswith(("hand cancelled", "hand canceled")):
            self.is_cancelled = True
        elif drop := _HOUSE_CHIPS.match(line):
            self.posts.append(Post(HOUSE_CHIPS, DEALER, read_money(drop[1])))
        elif line.startswith("Seat ") and line[5:6].isdigit() and not self.actions and "(" in line:
            raise ValueError("Seats should follow the table, like 'Seat 1: Eva (500 in chips)'.")
        elif _is_play(line):
            raise ValueError("The player named here has no seat in this hand.")
        return None

    def _note(self, seat: int, words: str) -> bool:
        """Note an absence, a finishing place or a cash-out, and say whether the words were one."""
        if words.startswith(_ABSENT_WORDS):
            if not self.actions:
                self.remarks[seat] = f"{self.remarks.get(seat, '')} is sitting out"
        elif place := _PLACE.match(words):
            self.places[seat] = int(place[1] or 1)
        elif outside := _OUTSIDE.match(words):
            _add(self.claim.outside, seat, read_money(outside[2]) * (-1 if outside[1] else 1))
        else:
            return False
        return True

    def _show(self, seat: int, words: str) -> Action | None:
        if not self._has_cards:
            return None
        show = read_cards(SHOW, seat, words.partition("]")[0])
        if show in self._shown:  # each board repeats the showdown
            return None
        self._shown.append(show)
        return show

    def _muck(self, seat: int) -> Action | None:
        muck = Action(MUCK, seat)
        is_out = muck in self.actions or Action(FOLD, seat) in self.actions
        # A winner's muck only hides cards, unless it follows a part of an Omaha hand (R31).
        has_shown = self._is_omaha and any(show.seat == seat for show in self._shown)
        is_hiding = seat in self.claim.won and not has_shown
        return None if is_out or is_hiding or not self._has_cards else muck

    def _summary_seat(self, line: str) -> None:
        number, _, words = line.removeprefix("Seat ").partition(": ")
        seat = next((seat for seat in self.seats if str(seat.number) == number), None)
        if seat is None:
            return
        words = words.removeprefix(seat.name)
        if "pot not awarded" in words:  # a player who cashed out wins the pot for the site
            for amount in _WON.findall(words):
                _add(self.claim.won, seat.number, read_money(amount))
                _add(self.claim.outside, seat.number, -read_money(amount))
        shows = [show for show in self._shown if show.seat == seat.number]
        # An Omaha player may show two cards, and then muck or show the rest.
        if self._has_cards and (self._is_omaha or not shows):
            found = _SUMMARY_CARDS.search(words)
            if found:
                self._summary_cards(seat.number, found[1], found[2], shows)

    def _summary_cards(self, seat: int, verb: str, cards: str, shows: list[Action]) -> None:
        deal = read_cards(DEAL, seat, cards)
        is_news = not set(deal.cards) <= {card for show in shows for card in show.cards}
        if verb == "showed":
            if is_news or not shows:
                self._append(self._show(seat, cards))
        else:
            if seat not in self.dealt and (is_news or not shows):
                self._append(deal)
            self._append(self._muck(seat))

    def _append(self, action: Action | None) -> None:
        if action is not None:
            self.actions.append(action)
            self.action_lines.append(self.line)


def _is_play(line: str) -> bool:
    words = line.rpartition(": ")[2]
    if line.startswith("Dealt to ") or (" collected " in line and line.endswith("pot")):
        return True
    return ": " in line and (read_decision(0, words) or read_post(0, words)) is not None


def _add(amounts: dict[int, int], seat: int, amount: int) -> None:
    amounts[seat] = amounts.get(seat, 0) + amount

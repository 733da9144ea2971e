"""Finds a club's hands. What is asked of a seat is asked of the player's, or else of any one."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Final

from django import forms
from django.db.models import Exists, OuterRef, Q, QuerySet

from club.common.caller import Caller
from club.hands.models import Hand, HandPlayer
from club.hands.search.fields import Chips, HoleCards, Id, OneOf, Person, Text, YesOrNo, as_id
from club.hands.search.scope import ScopeForm, in_words
from club.hands.search.seats import has_flags, holds
from club.members.models import Club, Player
from club.members.selectors.people import ids_of
from club.members.services.players import find_players
from poker.cards.ranking import CATEGORIES
from poker.history.verdict import ILLEGAL, MISMATCH, OK, UNSUPPORTED
from poker.odds.ranges import parse_range
from poker.stats import flags
from poker.stats.rates import ADJUSTED, RATES, STATISTICS, WIN_RATE

_LONGEST_MENU: Final = 500
_STREETS: Final = dict(zip(("flop", "turn", "river"), flags.SAW[1:], strict=True))
_CATEGORIES: Final = [name.replace(" ", "_") for name in CATEGORIES]
_ORDERINGS: Final = {
    "newest": ("-started_at", "-id"),
    "oldest": ("started_at", "id"),
    "biggest": ("-pot", "-id"),
    "smallest": ("pot", "id"),
}


def _one_of(label: str, about: str, *names: str) -> OneOf:
    return OneOf(label, about, {name: in_words(name) for name in names})


_FIELDS: Final[dict[str, Text]] = {
    "player": Person("Player", "A player who was dealt in, by id or name."),
    "opponent": Person("Opponent", "Another who was dealt in, by id or name."),
    "cards": HoleCards("Hole cards", "Such as `AKs, TT+, A2s-A5s`, among the cards you may see."),
    "category": _one_of("Made hand", "Made with cards that you may see.", *_CATEGORIES),
    "street": _one_of("Street reached", "The player saw this street.", *_STREETS),
    "all_in": YesOrNo("All-in", "The player was all-in."),
    "showdown": YesOrNo("Showdown", "The player reached the showdown."),
    "result": _one_of("Result", "The player's net was above or below nought.", "won", "lost"),
    "min_pot": Chips("Pot at least", "The smallest pot."),
    "max_pot": Chips("Pot at most", "The biggest pot."),
    **ScopeForm.filters(),
    "stat": OneOf(
        "Statistic",
        "The hands behind one of the player's statistics.",
        {key: each.label for key, each in STATISTICS.items()},
    ),
    "taken": YesOrNo("Chance taken", "With `stat`: whether the player took the chance."),
    "audit": OneOf(
        "Audit",
        "The audit's status.",
        {OK: "OK", ILLEGAL: "Illegal", MISMATCH: "Mismatch", UNSUPPORTED: "Not Hold'em"},
    ),
    "table": Id("Table", "The id of a table that was played here.", widget=forms.HiddenInput),
    "import": Id("Import", "The id of an import that holds the hand.", widget=forms.HiddenInput),
    "sort": OneOf(
        "Sort",
        "By time or by pot; the newest come first by default.",
        {
            "newest": "Newest first",
            "oldest": "Oldest first",
            "biggest": "Biggest pot first",
            "smallest": "Smallest pot first",
        },
        blank=None,
    ),
}


class Search(ScopeForm):
    """The caller has checked that the viewer may see the club."""

    def __init__(self, data: Mapping[str, Any], *, club: Club, caller: Caller) -> None:
        super().__init__(data, club=club)
        self._caller = caller
        for name in ("player", "opponent"):
            self.offer(name, lambda: self._names)

    @classmethod
    def filters(cls) -> Mapping[str, Text]:
        return _FIELDS

    @property
    def player(self) -> Player | None:
        return self.chosen["player"] if self.is_valid() else None

    @property
    def ordering(self) -> tuple[str, str]:
        return _ORDERINGS[self.chosen["sort"] or "newest"]

    def hands(self) -> QuerySet[Hand]:
        """Raises Invalid."""
        chosen = self.chosen
        hands = Hand.objects.filter(self.scope.of_hands(self.club.pk), self._of_hand())
        seats = HandPlayer.objects.filter(hand=OuterRef("pk"))
        if seat := self._of_seat():
            hands = hands.filter(Exists(seats.filter(seat)))
        if chosen["opponent"]:
            hands = hands.filter(Exists(seats.filter(player__in=ids_of(chosen["opponent"]))))
        return hands

    def clean_player(self) -> Player | None:
        return self._find(self.cleaned_data["player"])

    def clean_opponent(self) -> Player | None:
        opponent = self._find(self.cleaned_data["opponent"])
        if opponent and opponent == self.cleaned_data.get("player"):
            raise forms.ValidationError("A player is not their own opponent.")
        return opponent

    def clean_taken(self) -> bool | None:
        taken: bool | None = self.cleaned_data["taken"]
        if taken is not None and self.cleaned_data.get("stat") not in RATES:
            raise forms.ValidationError("Choose a statistic that counts chances, too.")
        return taken

    def _of_hand(self) -> Q:
        chosen = self.chosen
        lookups = {
            "pot__gte": chosen["min_pot"],
            "pot__lte": chosen["max_pot"],
            "audit": chosen["audit"],
            "table_id": chosen["table"],
            "links__upload__public_id": chosen["import"],
        }
        found = Q(**{lookup: value for lookup, value in lookups.items() if value is not None})
        if stat := chosen["stat"]:
            found &= Q(counted=True) & ~Q(audit=UNSUPPORTED)
            if stat != ADJUSTED.key:
                found &= Q(highlight=False)
            if stat not in RATES:
                found &= Q(estimated=False)
            if stat == WIN_RATE.key:
                found &= Q(big_blind__gt=0)
        # A hand has the flags of all its seats, so most that cannot match need no seat read.
        found &= self._flagged(wanted=True)
        return found if chosen["player"] else found & self._flagged(wanted=False)

    def _of_seat(self) -> Q:
        chosen = self.chosen
        found = self.scope.of_seats() & self._flagged(wanted=True)
        if chosen["player"]:
            found &= Q(player__in=ids_of(chosen["player"])) & self._flagged(wanted=False)
        if chosen["result"]:
            found &= Q(net__gt=0) if chosen["result"] == "won" else Q(net__lt=0)
        if chosen["cards"] or chosen["category"]:
            names = chosen["cards"] and parse_range(chosen["cards"])
            category = chosen["category"] and _CATEGORIES.index(chosen["category"])
            found &= holds(self._caller, names, category)
        if chosen["stat"] == ADJUSTED.key:
            found &= has_flags(flags.RUN_OUT)
        elif rate := RATES.get(chosen["stat"]):
            took, could = has_flags(*rate.masks(taken=True)), has_flags(*rate.masks(taken=False))
            found &= {True: took, False: could & ~took, None: could | took}[chosen["taken"]]
        return found

    def _flagged(self, *, wanted: bool) -> Q:
        """The flags that must be there, or those that must not."""
        asked = {flags.ALL_IN: self.chosen["all_in"], flags.SHOWDOWN: self.chosen["showdown"]}
        if street := self.chosen["street"]:
            asked[_STREETS[street]] = True
        tests = [has_flags(flag) for flag, answer in asked.items() if answer is wanted]
        return Q(*[test if wanted else ~test for test in tests])

    def _find(self, text: str | None) -> Player | None:
        if text is None:
            return None
        if pk := as_id(text):
            found = self.club.players.select_related("merged_into").filter(pk=pk).first()
        else:
            found = find_players(club=self.club, names=[text]).get(text)
        if found is None:
            raise forms.ValidationError("The club has no such player.")
        return found.current

    @cached_property
    def _names(self) -> dict[str, str]:
        """Files from a public site bring thousands of strangers; the club's own come first."""
        players = self.club.players.current().order_by("is_unmatched", "created_at")
        names = dict(players.values_list("pk", "name")[:_LONGEST_MENU])
        for name in ("player", "opponent"):
            if player := self.cleaned_data.get(name):
                names[player.pk] = player.name
        return {str(pk): names[pk] for pk in sorted(names, key=lambda pk: names[pk].casefold())}

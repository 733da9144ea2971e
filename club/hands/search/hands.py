"""Finds a club's hands. Conditions on a seat apply to the chosen player's, or else to any one."""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from functools import cached_property, partial
from typing import Any, ClassVar, Final, NamedTuple
from uuid import UUID

from django import forms
from django.db.models import Exists, OuterRef, Q, QuerySet

from club.common.caller import Caller
from club.common.paging import FirstOf, first_of
from club.hands.models import Hand, HandPlayer, IndexedCards
from club.hands.models.card_index import ANY_CATEGORY
from club.hands.search.few import first_of_few
from club.hands.search.filters import (
    ANY,
    AmountFilter,
    HoleCardsFilter,
    IdFilter,
    LookUpFilter,
    Menu,
    OneOfFilter,
    OptionalMenu,
    QueryFilter,
    YesOrNoFilter,
    as_id,
)
from club.hands.search.scope import FilterForm, ScopeFilters, labelled, of_variant
from club.hands.search.seats import has_flags, holds
from club.hands.search.shortlist import Shortlist
from club.members.models import Club, Player
from club.members.selectors.namesakes import player_labels
from club.members.selectors.people import ids_of
from club.members.services.players import find_players
from poker.cards.ranking import CATEGORIES
from poker.engine.variants import TEXAS_HOLDEM, VARIANTS, Variant
from poker.history.verdict import ILLEGAL, MISMATCH, OK, UNSUPPORTED
from poker.odds.ranges import is_pair, parse_range
from poker.stats import flags
from poker.stats.holding_numbers import EVERY_NUMBER, numbers_of
from poker.stats.holdings import is_named_by_pairs
from poker.stats.rates import ADJUSTED, RATES, STATISTICS, WIN_RATE

_LONGEST_MENU: Final = 500
_MOST_TRIED: Final = 30_000
_MOST_TRIED_IN_PART: Final = 300
"""The hands of one table or import have an index of their own, to which it is best to turn soon."""
_STREETS: Final = dict(zip(("flop", "turn", "river"), flags.SAW[1:], strict=True))
_CATEGORIES: Final = [name.replace(" ", "_") for name in CATEGORIES]
_ORDERINGS: Final = {
    "newest": ("-started_at", "-id"),
    "oldest": ("started_at", "id"),
    "biggest": ("-pot", "-id"),
    "smallest": ("pot", "id"),
}


class _AddedFilter(NamedTuple):
    where: "Callable[[Search, Any], Q]"
    menu: "Callable[[Search], Mapping[str, str]]"


class SearchForm(FilterForm):
    """Puts the filters about players first, and checks those that depend on one another."""

    field_order = (
        *("player", "opponent", "variant", "cards", "category", "street", "all_in", "showdown"),
        *("result", "min_pot", "max_pot"),
    )

    def clean_cards(self) -> str | None:
        cards: str | None = self.cleaned_data["cards"]
        variant = _variant_in(self.cleaned_data)
        if cards and is_named_by_pairs(variant) and not all(map(is_pair, parse_range(cards))):
            message = f"In {variant.title}, search by the pairs held, such as AA or TT+."
            raise forms.ValidationError(message)
        return cards

    def clean_opponent(self) -> Player | None:
        opponent: Player | None = self.cleaned_data["opponent"]
        if opponent and opponent == self.cleaned_data.get("player"):
            raise forms.ValidationError("A player is not their own opponent.")
        return opponent

    def clean_taken(self) -> bool | None:
        taken: bool | None = self.cleaned_data["taken"]
        if taken is not None and self.cleaned_data.get("stat") not in RATES:
            raise forms.ValidationError("Choose a statistic that counts chances, too.")
        return taken


class Search(ScopeFilters):
    """Finds hands in a club that was fetched for the caller, reading only cards they may see."""

    player_ = LookUpFilter("Player", "A player who was dealt in, by id or name.")
    opponent = LookUpFilter(
        "Opponent", "Another who was dealt in, by id or name.", method="_against"
    )
    cards = HoleCardsFilter(
        "Hole cards",
        "Such as `AKs, TT+, A2s-A5s`, among the cards you may see. With an Omaha `variant`, the "
        "pairs held, such as `AA`.",
    )
    category = OneOfFilter(
        "Made hand", "Made with cards that you may see.", options=labelled(_CATEGORIES)
    )
    street = OneOfFilter(
        "Street reached", "The player saw this street.", options=labelled(_STREETS)
    )
    all_in = YesOrNoFilter("All-in", "The player was all-in.")
    showdown = YesOrNoFilter("Showdown", "The player reached the showdown.")
    result = OneOfFilter(
        "Result", "The player's net was above or below nought.", options=labelled(["won", "lost"])
    )
    min_pot = AmountFilter("Pot at least", "The smallest pot.", "pot", lookup_expr="gte")
    max_pot = AmountFilter("Pot at most", "The biggest pot.", "pot", lookup_expr="lte")
    stat = OneOfFilter(
        "Statistic",
        "The hands behind one of the player's statistics: Hold'em's, or those of `variant`.",
        options={key: each.label for key, each in STATISTICS.items()},
        method="_counted_for",
    )
    taken = YesOrNoFilter("Chance taken", "With `stat`: whether the player took the chance.")
    audit = OneOfFilter(
        "Audit",
        "The audit's status.",
        "audit",
        options={OK: "OK", ILLEGAL: "Illegal", MISMATCH: "Mismatch", UNSUPPORTED: "Unsupported"},
    )
    table = IdFilter("Table", "The id of a table that was played here.", "table_id")
    import_ = IdFilter("Import", "The id of an import that holds the hand.", method="_held_by")
    sort = OneOfFilter(
        "Sort",
        "By time or by pot; the newest come first by default.",
        options={
            "newest": "Newest first",
            "oldest": "Oldest first",
            "biggest": "Biggest pot first",
            "smallest": "Smallest pot first",
        },
        has_blank=False,
    )

    _added: ClassVar[dict[str, _AddedFilter]] = {}

    class Meta:
        form = SearchForm

    def __init__(self, data: Mapping[str, Any], *, club: Club, caller: Caller) -> None:
        super().__init__(data, club=club)
        self.caller = caller
        for name in ("player", "opponent"):
            menu = Menu(choices=lambda: self._player_choices)
            self.filters[name].extra.update(find=self._find_player, widget=menu)
        for name in self._added:
            self.filters[name].extra["widget"] = OptionalMenu(partial(self._menu_of, name))

    @classmethod
    def add_filter(
        cls,
        name: str,
        declared: QueryFilter,
        *,
        where: "Callable[[Search, Any], Q]",
        menu: "Callable[[Search], Mapping[str, str]]",
    ) -> None:
        """Let an app above add a filter. `where` turns its value into a condition on a hand.

        Unless the value is false, few hands should meet it, since all that do are read. `menu`
        gives the labels by value. The form leaves the filter out while there are none.
        """
        declared.field_name = name
        cls.base_filters[name] = declared
        cls._added[name] = _AddedFilter(where, menu)

    @classmethod
    def get_filters(cls) -> OrderedDict[str, Any]:
        """Drop the underscore from the filters whose names a keyword or a property has taken."""
        declared = super().get_filters().items()
        return OrderedDict((name.removesuffix("_"), each) for name, each in declared)

    @property
    def player(self) -> Player | None:
        return self.chosen["player"] if self.is_valid() else None

    @property
    def ordering(self) -> tuple[str, str]:
        return _ORDERINGS[self.chosen["sort"] or "newest"]

    def hands(self) -> QuerySet[Hand]:
        """Return the hands that pass every filter, unordered, or raise Invalid."""
        hands = Hand.objects.filter(self.scope.of_hands(self.club.pk), self._of_hand())
        if seat := self._of_seat():
            hands = hands.filter(_has_seat(seat))
        found: QuerySet[Hand] = self.filter_queryset(hands.filter(*self._added_conditions.values()))
        return found

    def first_of(self) -> FirstOf:
        """Return the quickest way to the first of these hands, for `page_of_rows`."""
        chosen, scope, club = self.chosen, self.scope, self.club
        for name, where in self._added_conditions.items():
            if chosen[name]:
                return partial(first_of_few, where)
        names, category = self._cards()
        if (names is None and category is None) or self.caller.sitting_id:
            return first_of
        rows = IndexedCards.objects.filter(
            club=club, category=ANY_CATEGORY if category is None else category
        )
        nights = club.nights.all()
        if scope.since or scope.until:
            nights = nights.filter(date__range=(scope.since or date.min, scope.until or date.max))
            rows = rows.filter(night__in=nights)
        numbers = EVERY_NUMBER if names is None else numbers_of(_variant_in(chosen), names)
        return Shortlist(
            rows,
            numbers,
            nights.filter(is_indexed=False),
            owners={club.pk, self.caller.cards_user_id or club.pk},
            players=self._player_ids,
            most=_MOST_TRIED_IN_PART if chosen["table"] or chosen["import"] else _MOST_TRIED,
        ).first_of

    def _cards(self) -> tuple[Iterable[str] | None, int | None]:
        """Return the names of the hole cards and the number of the category that are asked for."""
        cards, category = self.chosen["cards"], self.chosen["category"]
        return cards and parse_range(cards), category and _CATEGORIES.index(category)

    def _against(self, hands: QuerySet[Hand], name: str, opponent: Player) -> QuerySet[Hand]:
        return hands.filter(_has_seat(Q(player__in=ids_of(opponent))))

    def _held_by(self, hands: QuerySet[Hand], name: str, public_id: UUID) -> QuerySet[Hand]:
        # Only from the import's own id can the database tell that it has few hands.
        found = self.club.imports.filter(public_id=public_id).values_list("pk", flat=True)
        return hands.filter(links__upload__in=list(found))

    def _counted_for(self, hands: QuerySet[Hand], name: str, stat: str) -> QuerySet[Hand]:
        """Keep the kinds of hand that count towards the statistic."""
        counted = Q(counted=True) & of_variant(_variant_in(self.chosen).name)
        if stat != ADJUSTED.key:
            counted &= Q(highlight=False)
        if stat not in RATES:
            counted &= Q(estimated=False)
        if stat == WIN_RATE.key:
            counted &= Q(big_blind__gt=0)
        return hands.filter(counted)

    def _of_hand(self) -> Q:
        # A hand has the flags of all its seats, so most that cannot match need no seat read.
        found = self._flagged(wanted=True)
        return found if self.chosen["player"] else found & self._flagged(wanted=False)

    def _of_seat(self) -> Q:
        """Return the conditions that one and the same seat must meet."""
        chosen = self.chosen
        found = self.scope.of_seats() & self._flagged(wanted=True)
        if chosen["player"]:
            found &= Q(player__in=self._player_ids) & self._flagged(wanted=False)
        if chosen["result"]:
            found &= Q(net__gt=0) if chosen["result"] == "won" else Q(net__lt=0)
        if chosen["cards"] or chosen["category"]:
            found &= holds(self.caller, _variant_in(chosen), *self._cards())
        if chosen["stat"] == ADJUSTED.key:
            found &= has_flags(flags.RUN_OUT)
        elif rate := RATES.get(chosen["stat"]):
            took, could = has_flags(*rate.masks(taken=True)), has_flags(*rate.masks(taken=False))
            # The aggression factor sets bets against calls, and a hand may hold both.
            passed = could & ~took if rate.is_share else could
            found &= {True: took, False: passed, None: could | took}[chosen["taken"]]
        return found

    def _flagged(self, *, wanted: bool) -> Q:
        """Return the test for the flags that must be set, or for those that must not."""
        asked = {flags.ALL_IN: self.chosen["all_in"], flags.SHOWDOWN: self.chosen["showdown"]}
        if street := self.chosen["street"]:
            asked[_STREETS[street]] = True
        tests = [has_flags(flag) for flag, answer in asked.items() if answer is wanted]
        return Q(*[test if wanted else ~test for test in tests])

    def _menu_of(self, name: str) -> Mapping[str, str]:
        """Return an added filter's options, which always have the one that was asked for."""
        asked = self.form.data.get(name)
        return {**({asked: asked} if asked else {}), **self._added[name].menu(self)}

    def _find_player(self, text: str) -> Player:
        if pk := as_id(text):
            found = self.club.players.select_related("merged_into").filter(pk=pk).first()
        else:
            found = find_players(club=self.club, names=[text]).get(text)
        if found is None:
            raise forms.ValidationError("The club has no such player.")
        return found.current

    @cached_property
    def _added_conditions(self) -> dict[str, Q]:
        chosen = {name: self.chosen[name] for name in self._added if self.chosen[name] is not None}
        return {name: self._added[name].where(self, value) for name, value in chosen.items()}

    @cached_property
    def _player_ids(self) -> list[UUID]:
        return ids_of(self.player) if self.player else []

    @cached_property
    def _player_choices(self) -> list[tuple[str, str]]:
        """List the menu's players. The club's own outrank the strangers in imported files."""
        players = self.club.players.current().order_by("is_unmatched", "created_at")
        names = dict(players.values_list("pk", "name")[:_LONGEST_MENU])
        for name in ("player", "opponent"):
            if player := self.form.cleaned_data.get(name):
                names[player.pk] = player.name
        in_order = sorted(names, key=lambda pk: names[pk].casefold())
        labels = player_labels(self.caller, self.club)
        return [ANY, *[(str(pk), labels.get(pk, names[pk])) for pk in in_order]]


def _variant_in(chosen: Mapping[str, Any]) -> Variant:
    """Return the variant that cards and statistics are read in: Hold'em, unless one is chosen."""
    return VARIANTS.get(chosen.get("variant") or "", TEXAS_HOLDEM)


def _has_seat(condition: Q) -> Exists:
    return Exists(HandPlayer.objects.filter(condition, hand=OuterRef("pk")))

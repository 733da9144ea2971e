"""The forms of the pages for accounts, clubs and people."""

import re
from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any, cast
from uuid import UUID

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.http import QueryDict
from django.utils import timezone

from club.common.roles import Role
from club.common.text import NAME_LENGTH
from club.members.models import Club, Member, NamesOnLinks, Player, TokenScope
from club.members.selectors.join_requests import RequestReview
from club.members.services.clubs import time_zones
from poker.engine.amounts import BadAmount, format_amount, parse_amount


def _name_field(label: str, **attrs: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=NAME_LENGTH, widget=forms.TextInput(attrs))


def _password_field(label: str) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "current-password"})
    return forms.CharField(label=label, strip=False, widget=widget)


def _new_password_field(label: str) -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        help_text="At least 8 characters, and not a common one.",
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class LoginForm(forms.Form):
    username = _name_field("Name", autocomplete="username", autofocus=True)
    password = _password_field("Password")


class NewAccountForm(forms.Form):
    username = _name_field("Your name", autocomplete="username")
    password = _new_password_field("Password")


class NewPasswordForm(forms.Form):
    password = _new_password_field("New password")


class ChangePasswordForm(NewPasswordForm):
    current = _password_field("Current password")
    field_order = ["current"]


class NewClubForm(forms.Form):
    name = _name_field("Club's name")
    time_zone = forms.CharField(
        required=False, widget=forms.HiddenInput({"data-local-time-zone": True})
    )

    def clean_time_zone(self) -> str:
        """Take the browser's time zone if it is a known one, or else UTC."""
        guess: str = self.cleaned_data["time_zone"]
        return guess if guess in time_zones() else "UTC"


class SetupForm(NewClubForm, NewAccountForm):
    pass


class ChipSetField(forms.CharField):
    """A field for a chip set, typed with a line for each colour, such as `red 5 x 150`."""

    widget = forms.Textarea({"rows": 5})

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        return "\n".join(
            f"{chip['colour']} {format_amount(chip['value'])}"
            + (f" x {chip['quantity']}" if "quantity" in chip else "")
            for chip in value
        )

    def clean(self, value: Any) -> list[dict[str, Any]]:
        lines = map(str.strip, super().clean(value).splitlines())
        return [self._chip(line) for line in lines if line]

    def _chip(self, line: str) -> dict[str, Any]:
        colour, value = re.split(r"(?=-?\d)|$", line, maxsplit=1)
        value, *counted = re.split(r"[xX*\u00d7]\s*(\d{1,5})$", value)
        quantity = {"quantity": int(counted[0])} if counted else {}
        try:
            return {"colour": colour.strip(":= \t"), "value": parse_amount(value), **quantity}
        except BadAmount:
            raise forms.ValidationError(f"“{line}” is not a colour and then a value.") from None


class ClubForm(forms.ModelForm):  # type: ignore[type-arg]
    time_zone = forms.ChoiceField(choices=lambda: [(zone, zone) for zone in time_zones()])
    day_ends_at = forms.TypedChoiceField(
        label="A night ends at",
        coerce=int,
        choices=[(hour, f"{hour:02}:00") for hour in range(24)],
        help_text="A hand played before this hour belongs to the evening before.",
    )
    chip_set = ChipSetField(
        help_text="A colour and its value on each line, such as: red 5. Say how many you have, "
        "as in red 5 x 150, and tournaments are planned to fit."
    )
    names_on_links = forms.ChoiceField(
        choices=NamesOnLinks,
        required=False,
        help_text="On a night's link and a display, and wherever people answer or join by a link.",
    )

    class Meta:
        model = Club
        fields = [
            "name",
            "time_zone",
            "day_ends_at",
            "currency",
            "chip_set",
            "names_on_links",
            "is_public",
        ]
        labels = {
            "currency": "The chips are called",
            "is_public": "Anyone may look, without logging in",
        }
        help_texts = {
            "is_public": "They see names, hands and results, but no card that was not shown."
        }

    def clean_names_on_links(self) -> str:
        return str(self.cleaned_data["names_on_links"] or self.initial["names_on_links"])


class NameForm(forms.Form):
    name = _name_field("Name")


class LoginNameForm(forms.Form):
    name = _name_field("Login name", autocomplete="username")


class TokenForm(forms.Form):
    name = _name_field("What it is for", placeholder="My bot")
    access = forms.ChoiceField(
        label="It may",
        required=False,
        choices=[
            ("write", "Read and change, as you can"),
            ("read", "Only read, without your cards"),
            ("read_cards", "Only read, with your cards"),
        ],
    )
    club = forms.ChoiceField(label="In", required=False)
    days = forms.TypedChoiceField(
        label="It expires",
        required=False,
        coerce=int,
        choices=[
            *[("", "Never"), (1, "In a day"), (7, "In a week")],
            *[(30, "In 30 days"), (90, "In 90 days"), (365, "In a year")],
        ],
    )

    def __init__(self, data: QueryDict | None = None, *, clubs: Iterable[Club]) -> None:
        super().__init__(data)
        choices = [("", "All your clubs"), *((club.slug, club.name) for club in clubs)]
        cast(forms.ChoiceField, self.fields["club"]).choices = choices

    def token(self) -> dict[str, Any]:
        """Return the arguments for `create_own_token`."""
        given = self.cleaned_data
        return {
            "name": given["name"],
            "scope": TokenScope.READ if given["access"].startswith("read") else TokenScope.WRITE,
            "cards": given["access"] != "read",
            "club": given["club"] or None,
            "expires_at": timezone.now() + timedelta(given["days"]) if given["days"] else None,
        }


class NamesForm(forms.Form):
    names = forms.CharField(
        widget=forms.Textarea({"rows": 3}),
        help_text="One guest or a whole list, a name on each line. Nobody needs an account.",
    )


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(
        choices=Role.choices,
        coerce=Role,
        help_text="A scorekeeper also records hands and results. A manager runs the club.",
    )


class AliasForm(forms.Form):
    site = _name_field("Site", list="sites")
    name = _name_field("Name there")
    site_id = forms.CharField(label="Id there, if any", max_length=NAME_LENGTH, required=False)


class MergeForm(forms.Form):
    into: "forms.ModelChoiceField[Player]" = forms.ModelChoiceField(
        None, label="Merge into", empty_label="Choose a player"
    )

    def __init__(
        self, data: QueryDict | None, *, player: Player, labels: Mapping[UUID, str]
    ) -> None:
        super().__init__(data)
        others, field = player.club.players.current(), cast(Any, self.fields["into"])
        field.queryset = others.exclude(pk=player.pk).order_by(Lower("name"), "created_at")
        field.label_from_instance = lambda each: labels.get(each.pk, each.name)


class ClaimForm(forms.Form):
    member: "forms.ModelChoiceField[Member]" = forms.ModelChoiceField(
        None, label="Or link a member", empty_label="Choose a member"
    )

    def __init__(self, data: QueryDict | None, *, members: QuerySet[Member]) -> None:
        super().__init__(data)
        self.free_members = members.filter(player=None).order_by("user__login_key")
        cast(Any, self.fields["member"]).queryset = self.free_members


class JoinLinkForm(forms.Form):
    revoke = forms.UUIDField(required=False)


class JoinForm(forms.Form):
    """Asks for a name unless one is claimed, and for an account unless the visitor has one."""

    name = _name_field("Your name, as the club knows you", autocomplete="name")
    username = _name_field("A name to log in with", autocomplete="username")
    password = _new_password_field("Choose a password")

    def __init__(self, data: QueryDict | None, *, has_account: bool, claimed: str | None) -> None:
        super().__init__(data)
        if claimed:
            del self.fields["name"]
        if has_account:
            del self.fields["username"], self.fields["password"]


class ApprovalForm(forms.Form):
    player: "forms.ModelChoiceField[Player]" = forms.ModelChoiceField(
        None,
        label="Plays as",
        empty_label="A new player",
        required=False,
        error_messages={"invalid_choice": "That player is no longer free. Choose again."},
    )
    name = forms.CharField(
        label="The new player's name",
        max_length=NAME_LENGTH,
        required=False,
        help_text="It counts only if you choose “A new player”.",
    )

    def __init__(
        self, data: QueryDict | None, *, review: RequestReview, labels: Mapping[UUID, str]
    ) -> None:
        asked, likeliest = review.request, review.own_player or review.player or review.namesake
        super().__init__(data, initial={"player": likeliest, "name": asked.name})
        own = asked.club.players.current().filter(member__user=asked.user)
        players, field = asked.club.players.unclaimed() | own, cast(Any, self.fields["player"])
        field.queryset = players.order_by("is_unmatched", Lower("name"), "created_at")
        field.label_from_instance = lambda each: labels.get(each.pk, each.name)

    def clean(self) -> dict[str, Any]:
        """Keep the player or else the name. Neither would approve what was asked, unseen."""
        if player := self.cleaned_data.get("player"):
            return {"player": player}
        if not (self.errors or self.cleaned_data["name"]):
            self.add_error("name", "Choose a player, or give the new one a name.")
        return self.cleaned_data

"""Finds the forms of every page, and fills them in as a user would."""

import re
from dataclasses import dataclass
from itertools import pairwise
from urllib.parse import urldefrag, urljoin, urlsplit

from bs4 import BeautifulSoup, SoupStrainer
from django.urls import resolve

from harness.processes import PASSWORD
from tests.api.document.world import HANDS, SHEET, V1
from tests.support.routes import paths, queries, routes

# What is typed into an empty field, by its name. A required field that is not here gets "1".
TYPED = {
    **dict.fromkeys(("name", "player", "username", "names", "order"), "Uma"),
    **dict.fromkeys(("password", "current"), PASSWORD),
    "reason": "Misheard",
    "amount": "100",
    "text": HANDS.decode(),
    "file": SHEET,
}
# What is typed whatever the field holds, by the name of the route.
TYPED_AT = {
    "members:login": {"username": "Mara"},
    "members:invite": {"username": "Uma"},
    "personal:anonymise": {"name": "Eva"},
    "members:rename_account": {"name": "Marion"},
    "members:player": {"name": "Evelyn"},
    "hands:imports": {"file": HANDS},
    "comments:edit": {"text": "Well played"},
    "leagues:correct": {"name": "Renamed"},
    "leagues:new_plan": {"name": "Planned"},
    "leagues:change_plan": {"place": "The Ferry Inn"},
    "webhooks:list": {"url": "https://chat.test/hook"},
}
_MANY_LINES = "\n".join(map(str, range(100_000)))


@dataclass
class Form:
    """A form with one of its buttons pressed."""

    page: str
    url: str
    button: str
    data: dict[str, list]
    overlong: dict[str, list]
    """Far too much for each field that takes several values, or several lines."""
    confirms: tuple | None = None
    """The kind of the form in whose answer, such as a preview, this one was found."""

    @property
    def route(self):
        return resolve(urlsplit(self.url).path).view_name

    @property
    def kind(self):
        """Return what tells this form and button from others, whatever thing it is about."""
        if self.confirms:
            return self.confirms
        words = [self.url.rpartition("/")[2], self.button, *self.data.get(self.button, ())]
        return self.route, *(word for word in words if re.fullmatch("[a-z_]{1,12}", word))


def forms_on_every_page(client, ids):
    """Yield the forms of each page of the URL configuration, filled with these ids."""
    for route, _ in routes():
        for path in [] if route.startswith(V1) else paths(route, ids):
            for query in queries(route, ids):
                url = f"{path}?{query}".rstrip("?")
                yield from forms_in(client.get(url), url)


def forms_in(response, page):
    if response.status_code != 200 or "text/html" not in response["Content-Type"]:
        return
    for form in BeautifulSoup(response.text, "html.parser", parse_only=SoupStrainer("form")):
        for inert in form.find_all("template"):
            inert.decompose()
        if form.get("method") == "post" or form.get("hx-post"):
            for button in form.select("button:not([type=button], [disabled], [name=back])"):
                action = button.get("formaction") or form.get("action") or form.get("hx-post", "")
                yield _filled(form, button, page, urldefrag(urljoin(page, action)).url)


def _filled(form, button, page, url):
    filled = Form(page, url, button.get("name", ""), {}, {})
    for field in form.select(":is(input, select, textarea)[name]:not([disabled])"):
        name = field["name"]
        if (value := _value_of(field)) is not None:
            filled.data.setdefault(name, []).append(value)
        if field.name == "textarea":
            filled.overlong[name] = [_MANY_LINES]
        elif "multiple" in field.attrs or field.get("type") == "checkbox":
            filled.overlong[name] = [field.get("value", "1")] * 1001
    for name, value in TYPED_AT.get(filled.route, {}).items():
        filled.data[name] = [value]
    for first, second in pairwise(form.select("select")):
        # Two menus of the same things, as for a swap, must differ.
        if first.option and first.select("option") == second.select("option"):
            filled.data[second["name"]] = [second.select("option")[-1]["value"]]
    if (choice := form.select_one("[type=radio]")) and choice["name"] not in filled.data:
        filled.data[choice["name"]] = [choice["value"]]
    if filled.button:
        filled.data[filled.button] = [button.get("value", "")]
    return filled


def _value_of(field):
    if field.get("type") in ("checkbox", "radio"):
        is_ticked = {"checked", "required"} & field.attrs.keys() or field["name"] == "add_players"
        return field.get("value", "on") if is_ticked else None
    if field.name == "select":
        options = [each.get("value", each.text) for each in field.select("[selected]")]
        if not any(options) and "required" in field.attrs:
            options = [each["value"] for each in field.select("option") if each["value"]]
        return options[0] if options else field.option and field.option.get("value")
    value = field.text.lstrip("\n") if field.name == "textarea" else field.get("value", "")
    if value or field.get("type") == "hidden":
        return value
    return TYPED.get(field["name"], "1" if "required" in field.attrs else "")

"""The league's pages, driven as a browser would."""

import re

LEAGUE = "/c/riverside/league"


def page_of(event, part=""):
    """Return the address of one of an event's forms, or else of the event on its night's page."""
    if part:
        return f"{LEAGUE}/events/{event.id}/{part}"
    return f"/nights/{event.read()['night']}?game={event.id}"


def correcting(event, part):
    return page_of(event, f"correct/{part}")


def preview(pages, url, **typed):
    """Send a form as it was drawn, but for what is typed."""
    drawn = {field.name: field.value() for field in pages.get(url).context["form"]}
    fields = {name: value for name, value in drawn.items() if value is not None}
    return pages.post(url, fields | {"reason": "Misheard"} | typed)


def confirm(pages, url, shown):
    return pages.post(url, dict(shown.context["again"]) | {"effect": shown.context["effect"]})


def change(pages, url, **typed):
    assert confirm(pages, url, preview(pages, url, **typed)).status_code == 302


def said(page):
    return [str(message) for message in page.context["messages"]]


def drawn(page, name):
    """Return, as a browser sends it, the first field of this name on a page, if there is one."""
    found = re.search(rf'name="{name}" value="(\w*)"', page.text)
    return {name: found[1]} if found else {}

"""Adds to the stored totals what the all-in adjusted bb/100 is read from."""

from collections import Counter, defaultdict
from typing import Any

from django.db import migrations

from club.stats.models import NO_DATE, SUMS, pack, unpack
from poker.stats.adjusted_sums import adjustment_digits, split
from poker.stats.flags import RUN_OUT, position_of
from poker.stats.places import table_size

_KEY = ("period", "date", "player", "currency", "tournament", "table_size", "stakes")


def add_adjustments(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("hands", "HandPlayer").objects.filter(
        hand__counted=True, hand__estimated=False, player__isnull=False, luck__isnull=False
    )
    rows = seats.values_list(
        *("player", "flags", "net", "luck", "hand__big_blind", "hand__highlight"),
        *("hand__night__date", "hand__currency", "hand__tournament", "hand__size"),
    )
    changes = defaultdict[tuple[Any, ...], Counter[str]](Counter)
    for player, flags, net, luck, blind, highlight, *where in rows.iterator():
        if not flags & RUN_OUT:
            continue
        night, currency, tournament, size = where
        game = (currency, tournament, table_size(size), 0 if tournament else blind)
        digits = adjustment_digits(flags, net, luck, blind, highlight)
        for period, start in enumerate((night, night.replace(day=1), NO_DATE)):
            for column in {"overall", SUMS[position_of(flags)]}:
                changes[period, start, player, *game][column] += digits

    for key, columns in changes.items():
        total = apps.get_model("stats", "Total").objects.filter(**dict(zip(_KEY, key, strict=True)))
        for stored in total.values(*columns):
            plain = {name: split(unpack(packed))[0] for name, packed in stored.items()}
            total.update(**{name: pack(plain[name] + columns[name]) for name in columns})


class Migration(migrations.Migration):
    dependencies = [("hands", "0001_initial"), ("stats", "0001_initial")]

    operations = [migrations.RunPython(add_adjustments, migrations.RunPython.noop, elidable=True)]

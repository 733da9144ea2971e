"""Links each table to the event whose log names it, which is how release 0.1.0 found it."""

from typing import Any

from django.db import migrations


def link_tables(apps: Any, schema_editor: Any) -> None:
    events, links = apps.get_model("leagues", "Event"), apps.get_model("leagues", "EventTable")
    attached = apps.get_model("tables", "Table").objects.exclude(night=None)
    unlinked = {(str(pk), night) for pk, night in attached.values_list("pk", "night")}
    tournaments = events.objects.filter(kind="tournament", night__in=attached.values("night"))
    for pk, night, log in tournaments.order_by("created_at").values_list("pk", "night", "log"):
        for table, _ in {(step.get("table"), night) for step in log} & unlinked:
            links.objects.create(table_id=table, event_id=pk)
            unlinked.remove((table, night))


class Migration(migrations.Migration):
    dependencies = [("leagues", "0005_plans_and_tables")]
    operations = [migrations.RunPython(link_tables, migrations.RunPython.noop, elidable=True)]

"""Stores each event's step number, which until now was the length of its log."""

from typing import Any

from django.db import migrations, models


def number_events(apps: Any, schema_editor: Any) -> None:
    events = apps.get_model("leagues", "Event").objects.using(schema_editor.connection.alias)
    for pk, log in list(events.values_list("pk", "log")):
        if log:
            events.filter(pk=pk).update(next_number=len(log))


class Migration(migrations.Migration):
    dependencies = [("leagues", "0002_link_maker")]

    operations = [
        migrations.AddField(
            model_name="event", name="next_number", field=models.IntegerField(default=0)
        ),
        migrations.RunPython(number_events, migrations.RunPython.noop, elidable=True),
    ]

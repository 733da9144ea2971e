"""Stores what running a tournament needs: its structure, clock, table size and prizes."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0003_event_numbers"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="clock",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="event",
            name="prizes",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="event",
            name="seats_per_table",
            field=models.PositiveSmallIntegerField(default=9),
        ),
        migrations.AddField(
            model_name="event",
            name="structure",
            field=models.JSONField(default=dict),
        ),
    ]

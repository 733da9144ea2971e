"""Adds the totals of players' details, and marks the stored nights for a worker to count."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.utils import timezone


def mark_nights(apps: Any, schema_editor: Any) -> None:
    counts, now = apps.get_model("stats", "NightCount"), timezone.now()
    nights = apps.get_model("hands", "Night").objects.values_list("club", "date")
    counts.objects.bulk_create([counts(club_id=club, date=day, due_at=now) for club, day in nights])


class Migration(migrations.Migration):
    dependencies = [
        ("hands", "0001_initial"),
        ("members", "0001_initial"),
        ("stats", "0003_variants"),
    ]

    operations = [
        migrations.CreateModel(
            name="DetailTotal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "period",
                    models.SmallIntegerField(choices=[(0, "Night"), (1, "Month"), (2, "All Time")]),
                ),
                ("date", models.DateField()),
                ("currency", models.CharField(max_length=100)),
                ("tournament", models.BooleanField()),
                ("variant", models.CharField(blank=True, db_default="", max_length=16)),
                ("table_size", models.SmallIntegerField()),
                ("stakes", models.BigIntegerField()),
                ("player_id", models.UUIDField()),
                ("account_id", models.UUIDField(null=True)),
                ("details", models.BinaryField()),
                (
                    "club",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="members.club",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["club", "period", "date"], name="details_by_period"),
                    models.Index(fields=["player_id", "period", "date"], name="details_by_player"),
                ],
            },
        ),
        migrations.CreateModel(
            name="NightCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                ("hands", models.IntegerField(default=0)),
                ("due_at", models.DateTimeField(null=True)),
                (
                    "club",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="members.club",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["club", "date"],
                        name="count_due",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("club", "date"), name="one_night_count")
                ],
            },
        ),
        migrations.RunPython(mark_nights, migrations.RunPython.noop, elidable=True),
    ]

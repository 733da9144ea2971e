"""Notes which hands a recount includes, and ends guests' tokens whose host has lost the role."""

from typing import Any

from django.db import migrations, models


def note_recounts(apps: Any, schema_editor: Any) -> None:
    sittings, hands = apps.get_model("tables", "Sitting"), apps.get_model("tables", "LiveHand")
    entries = apps.get_model("tables", "LedgerEntry").objects
    counts = entries.filter(kind="count", sitting__left_at=None).order_by("pk")
    for sitting, table, made_at in counts.values_list("sitting", "sitting__table", "made_at"):
        before = hands.objects.filter(table=table, hand__started_at__lte=made_at)
        last = before.aggregate(last=models.Max("number", default=0))["last"]
        sittings.objects.filter(pk=sitting).update(counted_after=last)


def end_tokens(apps: Any, schema_editor: Any) -> None:
    has_lost_role = models.Q(host__removed_at__isnull=False) | models.Q(host__role="member")
    guests = apps.get_model("tables", "Sitting").objects.filter(is_personal=False)
    guests.filter(has_lost_role).update(digest=None)


class Migration(migrations.Migration):
    dependencies = [("tables", "0002_describe_settings")]

    operations = [
        migrations.AddField(
            model_name="sitting", name="counted_after", field=models.IntegerField(default=0)
        ),
        migrations.AlterField(
            model_name="ledgerentry",
            name="kind",
            field=models.CharField(
                choices=[
                    ("buy_in", "Buy-in"),
                    ("rebuy", "Rebuy"),
                    ("return", "Back with their chips"),
                    ("cash_out", "Cash-out"),
                    ("count", "Recount"),
                    ("adjustment", "Adjustment"),
                ],
                max_length=10,
            ),
        ),
        migrations.RunPython(note_recounts, migrations.RunPython.noop, elidable=True),
        migrations.RunPython(end_tokens, migrations.RunPython.noop, elidable=True),
    ]

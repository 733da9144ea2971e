"""Marks the imports whose `unsupported` hands may be Omaha or short deck, for a worker to read."""

from typing import Any

from django.db import migrations, models


def mark_imports(apps: Any, schema_editor: Any) -> None:
    links = apps.get_model("hands", "ImportLink").objects.filter(hand__audit="unsupported")
    uploads = apps.get_model("hands", "Import").objects.filter(pk__in=links.values("upload"))
    uploads.update(awaits_rereading=True)


class Migration(migrations.Migration):
    dependencies = [("hands", "0003_variants")]

    operations = [
        migrations.AddField(
            model_name="import",
            name="awaits_rereading",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddIndex(
            model_name="hand",
            index=models.Index(
                condition=models.Q(("audit", "unsupported")),
                fields=["club", "started_at"],
                name="hand_unsupported",
            ),
        ),
        migrations.RunPython(mark_imports, migrations.RunPython.noop, elidable=True),
    ]

"""Mends what 0.1.0 could store: names that XML forbids, and links that outlived their reason."""

from typing import Any

from django.db import IntegrityError, migrations, models, transaction

_FORBIDDEN = "\ufffe\uffff"
_MENDED = str.maketrans(dict.fromkeys(_FORBIDDEN, "\ufffd"))


def mend_names(apps: Any, schema_editor: Any) -> None:
    """Spell names as imports now do, so that those still find their players."""
    for model, columns in {"Player": ["name"], "Alias": ["site", "name", "site_id"]}.items():
        rows = apps.get_model("members", model).objects
        for pk, *texts in list(rows.values_list("pk", *columns)):
            mended = [text.translate(_MENDED) for text in texts]
            if mended == texts:
                continue
            try:
                with transaction.atomic():
                    rows.filter(pk=pk).update(**dict(zip(columns, mended, strict=True)))
            except IntegrityError:
                continue  # Another alias is spelt so already, and imports will find that one.


def follow_merges(apps: Any, schema_editor: Any) -> None:
    """Link each member of a merged player to the survivor, unless that is another member's."""
    players, merges = (apps.get_model("members", name).objects for name in ("Player", "Merge"))
    stranded = players.filter(member__isnull=False, member__removed_at=None)
    stranded = stranded.exclude(merged_into=None).values_list("pk", "member", "merged_into")
    is_free = models.Q(member=None) | models.Q(member__removed_at__isnull=False)
    for pk, member, into in list(stranded):
        players.filter(pk=pk).update(member=None)
        if players.filter(is_free, pk=into).update(member=member, is_unmatched=False):
            merges.filter(player=pk, undone_at=None).update(moved_member=member)


def end_share_links(apps: Any, schema_editor: Any) -> None:
    """Delete removed members' share links, which would open again if they returned."""
    apps.get_model("hands", "ShareLink").objects.filter(made_by__removed_at__isnull=False).delete()


class Migration(migrations.Migration):
    dependencies = [("members", "0002_former_names"), ("hands", "0001_initial")]

    operations = [
        migrations.RunPython(mend_names, migrations.RunPython.noop, elidable=True),
        migrations.RunPython(follow_merges, migrations.RunPython.noop, elidable=True),
        migrations.RunPython(end_share_links, migrations.RunPython.noop, elidable=True),
    ]

from django.db import migrations, models


def index_again(apps, schema_editor):
    """Leave every night to the workers, as its rows lack those by pot."""
    apps.get_model("hands", "IndexedCards").objects.all().delete()
    apps.get_model("hands", "Night").objects.update(is_indexed=False)


class Migration(migrations.Migration):
    dependencies = [
        ("hands", "0006_card_index"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="indexedcards",
            name="cards_by_day",
        ),
        migrations.AddField(
            model_name="indexedcards",
            name="greatest_pot",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="indexedcards",
            name="pots",
            field=models.BinaryField(default=b""),
        ),
        migrations.AddField(
            model_name="indexedcards",
            name="least_pot",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddIndex(
            model_name="indexedcards",
            index=models.Index(
                condition=models.Q(("least_pot__isnull", True)),
                fields=["club", "owner", "category", "day", "id", "mask_0", "mask_1", "mask_2"],
                name="cards_by_day",
            ),
        ),
        migrations.AddIndex(
            model_name="indexedcards",
            index=models.Index(
                condition=models.Q(("least_pot__isnull", False)),
                fields=[
                    "club",
                    "owner",
                    "category",
                    "least_pot",
                    "id",
                    "greatest_pot",
                    "mask_0",
                    "mask_1",
                    "mask_2",
                ],
                name="cards_by_least_pot",
            ),
        ),
        migrations.AddIndex(
            model_name="indexedcards",
            index=models.Index(
                condition=models.Q(("least_pot__isnull", False)),
                fields=[
                    "club",
                    "owner",
                    "category",
                    "greatest_pot",
                    "id",
                    "least_pot",
                    "mask_0",
                    "mask_1",
                    "mask_2",
                ],
                name="cards_by_greatest_pot",
            ),
        ),
        migrations.RunPython(index_again, migrations.RunPython.noop, elidable=True),
    ]

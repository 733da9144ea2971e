import django.core.validators
from django.db import migrations, models


def note_chosen_sizes(apps, schema_editor):
    """Keep the size of each table that does not have the default of ten seats."""
    tables = apps.get_model("tables", "Table").objects.using(schema_editor.connection.alias)
    tables.filter(~models.Q(size=10) | models.Q(is_directed=True)).update(is_size_chosen=True)


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0006_dealing_by_itself"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="boards",
            field=models.SmallIntegerField(
                default=1,
                help_text="With 2, each takes half of every pot.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(2),
                ],
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="button_blind",
            field=models.BooleanField(
                default=True,
                help_text="The button posts the big blind. "
                "Everyone antes as much, unless an ante is set.",
                verbose_name="short deck has antes and a button blind",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="is_size_chosen",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="table",
            name="rotation",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="table",
            name="rotation_at",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="table",
            name="trips_beat_straight",
            field=models.BooleanField(
                default=False, verbose_name="in short deck, three of a kind beats a straight"
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="variant",
            field=models.CharField(
                choices=[
                    ("holdem", "Texas Hold'em"),
                    ("omaha", "Omaha"),
                    ("omaha5", "5 Card Omaha"),
                    ("omaha6", "6 Card Omaha"),
                    ("omaha-hi-lo", "Omaha Hi/Lo"),
                    ("omaha5-hi-lo", "5 Card Omaha Hi/Lo"),
                    ("short-deck", "Short Deck"),
                ],
                default="holdem",
                max_length=16,
            ),
        ),
        migrations.RunPython(note_chosen_sizes, migrations.RunPython.noop, elidable=True),
    ]

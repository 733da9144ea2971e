"""Keeps each variant's totals apart. Those that are stored already need no change."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("stats", "0002_adjusted_win_rates")]

    operations = [
        migrations.RemoveConstraint(model_name="total", name="one_total"),
        migrations.AddField(
            model_name="total",
            name="variant",
            field=models.CharField(blank=True, db_default="", max_length=16),
        ),
        migrations.AddConstraint(
            model_name="total",
            constraint=models.UniqueConstraint(
                fields=(
                    *("player", "period", "date"),
                    *("currency", "tournament", "table_size", "stakes", "variant"),
                ),
                name="one_total",
            ),
        ),
    ]

"""Gives a table's settings their labels and limits. No column changes."""

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("members", "0001_initial"),
        ("tables", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="table",
            name="ante",
            field=models.BigIntegerField(blank=True, default=0, help_text="From everyone."),
        ),
        migrations.AlterField(
            model_name="table",
            name="betting",
            field=models.CharField(
                choices=[
                    ("no-limit", "No-limit"),
                    ("pot-limit", "Pot-limit"),
                    ("fixed-limit", "Fixed-limit"),
                ],
                default="no-limit",
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="big_blind_ante",
            field=models.BigIntegerField(
                blank=True, default=0, help_text="One for the table.", verbose_name="big-blind ante"
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="chip",
            field=models.BigIntegerField(
                blank=True,
                default=500,
                help_text="If empty, it follows the stakes.",
                verbose_name="smallest chip",
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="clock",
            field=models.SmallIntegerField(
                default=0,
                help_text="0 for no clock.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(3600),
                ],
                verbose_name="seconds a turn",
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="club",
            field=models.ForeignKey(
                editable=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tables",
                to="members.club",
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="current",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="tables.livehand",
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="dead_button",
            field=models.BooleanField(
                default=False, verbose_name="dead button, as in a tournament"
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="estimated",
            field=models.BooleanField(default=False, verbose_name="its stacks are estimates"),
        ),
        migrations.AlterField(
            model_name="table",
            name="highlight",
            field=models.BooleanField(
                default=False, verbose_name="its hands are highlights, which stay out of the rates"
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="house_rules",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AlterField(
            model_name="table",
            name="kind",
            field=models.CharField(
                choices=[("cash", "Cash"), ("tournament", "Tournament")],
                default="cash",
                max_length=10,
                verbose_name="game",
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="markers",
            field=models.JSONField(editable=False, null=True),
        ),
        migrations.AlterField(
            model_name="table",
            name="max_raises",
            field=models.SmallIntegerField(
                default=3,
                help_text="In fixed-limit.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(100),
                ],
                verbose_name="raises a round",
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="new_players_post",
            field=models.BooleanField(default=True, verbose_name="new players post a big blind"),
        ),
        migrations.AlterField(
            model_name="table",
            name="run_twice",
            field=models.BooleanField(default=False, verbose_name="an all-in may be run twice"),
        ),
        migrations.AlterField(
            model_name="table",
            name="showdown",
            field=models.CharField(
                choices=[("automatic", "Automatic"), ("choose", "Players choose")],
                default="automatic",
                max_length=10,
                verbose_name="showing cards",
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="size",
            field=models.SmallIntegerField(
                default=10,
                validators=[
                    django.core.validators.MinValueValidator(2),
                    django.core.validators.MaxValueValidator(10),
                ],
                verbose_name="seats",
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="stack",
            field=models.BigIntegerField(default=62500, verbose_name="buy-in"),
        ),
        migrations.AlterField(
            model_name="table",
            name="straddle",
            field=models.BooleanField(default=False, verbose_name="allow a straddle"),
        ),
        migrations.AlterField(
            model_name="table",
            name="tap_counts",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AlterField(
            model_name="table",
            name="tokens_deal",
            field=models.BooleanField(
                default=False, verbose_name="guests and bots may ask for the next hand"
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="version",
            field=models.IntegerField(default=0, editable=False),
        ),
    ]

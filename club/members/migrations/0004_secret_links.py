"""Adds secret links, and the choice of how they show names."""

import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("members", "0003_mend_names_and_links"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="names_on_links",
            field=models.CharField(
                choices=[
                    ("full", "In full"),
                    ("first_name", "First name and initial"),
                    ("initials", "Initials"),
                ],
                default="full",
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="SecretLink",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("kind", models.CharField(max_length=32)),
                ("subject", models.UUIDField()),
                ("token", models.CharField(max_length=64, unique=True)),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="secret_links",
                        to="members.club",
                    ),
                ),
                (
                    "made_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="members.member",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("kind", "subject"), name="one_secret_link")
                ],
            },
        ),
    ]

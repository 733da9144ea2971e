"""Records who made a season's public link, and when."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leagues", "0001_initial"), ("members", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="season", name="link_made_at", field=models.DateTimeField(null=True)
        ),
        migrations.AddField(
            model_name="season",
            name="link_made_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="members.member",
            ),
        ),
    ]

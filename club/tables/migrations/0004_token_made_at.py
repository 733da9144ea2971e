"""Records when a seat's token was made."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0003_recounts_and_returns")]

    operations = [
        migrations.AddField(
            model_name="sitting", name="token_made_at", field=models.DateTimeField(null=True)
        ),
    ]

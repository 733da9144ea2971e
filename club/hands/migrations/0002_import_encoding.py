from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("hands", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="import",
            name="encoding",
            field=models.CharField(blank=True, default="", max_length=40),
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0007_dealt_events"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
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
        migrations.AddField(
            model_name="event",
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
    ]

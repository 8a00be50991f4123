from django.db import migrations, models
from django.db.models.functions import Coalesce


class Migration(migrations.Migration):
    dependencies = [("sheets", "0001_initial")]

    operations = [
        migrations.AddIndex(
            "character", models.Index(fields=["-power_level", "id"], name="characters_by_power")
        ),
        migrations.AddIndex(
            "character",
            models.Index(
                Coalesce("suppressed_to", "power_level").desc(), models.F("id"), name="characters_as_sensed"
            ),
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('world', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='auditentry',
            name='routine',
            field=models.BooleanField(default=False, help_text="An NPC's move or a referee's answer in a fight."),
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('battles', '0002_pulse'),
    ]

    operations = [
        migrations.CreateModel(
            name='Outage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('began', models.DateTimeField()),
                ('ended', models.DateTimeField()),
            ],
        ),
    ]

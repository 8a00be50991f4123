from django.db import models


class Counter(models.Model):  # noqa: DJ008
    class Meta:
        db_table = '"bare"."counter"'


class Row(models.Model):  # noqa: DJ008
    counter = models.ForeignKey(Counter, models.CASCADE)
    text = models.TextField()

    class Meta:
        db_table = '"bare"."row"'

from django.db import models


class Counter(models.Model):  # noqa: DJ008
    pass


class Row(models.Model):  # noqa: DJ008
    counter = models.ForeignKey(Counter, models.CASCADE)
    text = models.TextField()

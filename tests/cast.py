from django.contrib.auth import get_user_model

PASSWORD = "over nine thousand"


def make_user(name, **fields):
    return get_user_model().objects.create_user(name, password=PASSWORD, **fields)

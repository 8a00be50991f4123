"""The baseline for spectators: django-eventstream as its README sets it up, with no middleware or storage."""

import django
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.http import HttpResponse
from django.urls import include, path

settings.configure(
    ALLOWED_HOSTS=["127.0.0.1"],
    INSTALLED_APPS=["django_eventstream"],
    ROOT_URLCONF=__name__,
    SECRET_KEY="bench",
)
django.setup()


def publish(request):
    from django_eventstream import send_event

    send_event("fight", "message", request.body.decode(), json_encode=False)
    return HttpResponse()


urlpatterns = [
    path("events/", include("django_eventstream.urls"), {"channels": ["fight"]}),
    path("", publish),
]
application = get_asgi_application()

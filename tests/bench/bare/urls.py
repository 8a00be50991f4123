"""The baseline: the least that any Django site would do for a move.

It has the site's server and middleware, but finds its session and user by Django's stock code.
"""

from django.contrib.sessions.backends.db import SessionStore
from django.db import connection, transaction
from django.http import HttpResponse
from django.template import Context, Engine
from django.urls import path

from dragonworld import urls
from tests.bench.bare.models import Counter, Row

PAGE = Engine().from_string(
    '<ol>{% for row in rows %}<li id="row-{{ row.number }}"><b>{{ row.who }}</b> {{ row.text }}</li>'
    "{% endfor %}</ol>"
)
ROWS = [{"number": str(number), "who": "Goku", "text": "hits for 14"} for number in range(30)]


def bare(request):
    request.session = SessionStore(request.session.session_key)
    assert request.user.is_authenticated
    with transaction.atomic(), connection.cursor() as cursor:
        counter = Counter.objects.select_for_update().get(pk=1)
        Row.objects.create(counter=counter, text=request.POST["text"])
        cursor.execute("NOTIFY bare, '1'")
    return HttpResponse(PAGE.render(Context({"rows": ROWS})))


urlpatterns = [path("bare/", bare), *urls.urlpatterns]

import re

from tests.site import ROOT


def test_the_admin_has_its_styles_with_nothing_collected(person, gm):
    page = person(gm)
    with page.expect_response("**/static/admin/css/base.css*") as stylesheet:
        page.goto("/admin/")
    assert stylesheet.value.ok


def test_no_template_aborts_a_request():
    """htmx reports each abort in the console as an error. `queue last` ends on the same answer."""
    aborting = re.compile(r'hx-sync="[^"]*:(?:replace|abort)')
    templates = (ROOT / "templates").rglob("*.html")
    assert [path.name for path in templates if aborting.search(path.read_text(encoding="utf-8"))] == []

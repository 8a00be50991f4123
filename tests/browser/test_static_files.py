def test_the_admin_has_its_styles_with_nothing_collected(person, gm):
    page = person(gm)
    with page.expect_response("**/static/admin/css/base.css*") as stylesheet:
        page.goto("/admin/")
    assert stylesheet.value.ok

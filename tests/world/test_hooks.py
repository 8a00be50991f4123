from dragonworld.world import hooks


def test_a_panel_with_nothing_due_goes_last_and_one_with_no_context_is_left_out(rf, owner):
    def panel(order, context):
        return hooks.Panel("world/notices.html", lambda _: context, order)

    def saying(text):
        return {"notices": [{"pk": 1, "text": text}]}

    request = rf.get("/")
    request.user = owner
    panels = [panel(1, saying("Idle") | {"due": []}), panel(2, None), panel(3, saying("Urgent"))]
    first, second = hooks.rendered(panels, request)
    assert "Urgent" in first
    assert "Idle" in second

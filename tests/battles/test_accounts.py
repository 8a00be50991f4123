import json

from battles.services import accounts, remarks
from tests.battles.factories import invite, look, make_fight, sent


def test_the_export_holds_a_persons_own_sheets_and_words(owner, other):
    scene = make_fight(owner, other)
    remarks.say(**sent(scene, owner), text="Kamehame…")
    remarks.say(**sent(scene, other), text="Final…")
    data = json.loads(json.dumps(accounts.export(owner)))
    assert [(place["name"], place["title"]) for place in data["fights"]] == [("Goku", "Goku vs Vegeta")]
    assert [remark["text"] for remark in data["remarks"]] == ["Kamehame…"]


def test_a_deleted_account_concedes_and_takes_its_words_along(owner, other, client_for):
    scene, invitation = make_fight(owner, other, kind="real"), invite(other, owner)
    remarks.say(**sent(scene, owner), text="Kamehame…")
    accounts.erase(owner)
    assert (look(scene).fight.winner, look(invitation).fight.status) == ("Blue", "called-off")
    page = client_for(other).get(scene.fight.get_absolute_url()).text
    assert "Kamehame…" not in page
    assert "This text was removed." in page

import pytest

from dragonworld.rules.games import games
from dragonworld.world import hooks
from dragonworld.world.errors import Denied, Forbidden
from dragonworld.world.models import AuditEntry, Channel, Notice, Outgoing
from dragonworld.world.models.messages import Route
from sheets.services import custom_techniques, ledger, slots
from sheets.services.filling import Filling
from techniques.models import Submission, Technique
from techniques.services import drafts, queue
from techniques.texts import text_of
from tests.racing import race
from tests.sheets.factories import fresh, make_character
from tests.sheets.services.test_slots import FIVE, fights_with
from tests.techniques.factories import judge, make_text, submit, teach


@pytest.fixture
def hero(owner):
    return make_character(owner)


def mains(character):
    return [technique["main"] for technique in fights_with(character)]


def test_only_an_approved_technique_reaches_a_fight(hero, gm):
    lance = submit(hero, main="piercing")
    assert mains(hero) == []
    judge(lance.submitted, gm)
    assert mains(hero) == ["piercing"]


def test_an_edit_needs_approval_again_and_the_old_version_fights_meanwhile(hero, gm):
    lance = submit(hero, technique=teach(hero, gm, main="piercing"), main="homing")
    assert mains(hero) == ["piercing"]
    judge(lance.submitted, gm)
    assert mains(hero) == ["homing"]


def test_a_gm_approves_the_version_that_they_read(hero, gm):
    lance = submit(hero, main="piercing")
    read = lance.submitted
    edited = submit(hero, technique=lance, main="overwhelming").submitted
    judge(read, gm)
    assert mains(hero) == ["piercing"]
    assert list(queue.waiting()) == [edited]


def test_an_old_version_cannot_undo_a_verdict_on_a_newer_one(hero, gm):
    lance = submit(hero, main="piercing")
    read = lance.submitted
    judge(submit(hero, technique=lance, main="homing").submitted, gm)
    with pytest.raises(Denied, match="newer version"):
        judge(read, gm)
    assert mains(hero) == ["homing"]


def test_rejecting_an_old_version_leaves_the_newer_one_alone(hero, gm):
    lance = submit(hero)
    read = lance.submitted
    submit(hero, technique=lance, main="homing")
    with pytest.raises(Denied, match="newer version"):
        judge(read, gm, "rejected", "No.")
    assert (hero.slots.count(), queue.waiting().count()) == (1, 1)


def test_asking_for_changes_keeps_the_slot_for_the_next_version(hero, gm):
    lance = submit(hero)
    judge(lance.submitted, gm, "changes", "Describe it.")
    assert hero.owner.notices.get().text == "Changes asked for: Solar Lance for Kakarot. Describe it."
    judge(submit(hero, technique=lance, description="Bright.").submitted, gm)
    assert (hero.slots.count(), mains(hero)) == (1, ["none"])


def test_a_rejected_technique_is_a_draft_again_and_can_be_resubmitted(hero, gm):
    lance = submit(hero)
    judge(lance.submitted, gm, "rejected", "Too bright.")
    assert (hero.slots.count(), drafts.drafts_of(hero.owner).get().submitted.reason) == (0, "Too bright.")
    assert submit(hero, technique=lance).submitted.state == "waiting"


def test_a_rejected_edit_leaves_the_approved_version(hero, gm):
    lance = submit(hero, technique=teach(hero, gm, main="piercing"), main="homing")
    judge(lance.submitted, gm, "rejected", "Keep it.")
    assert mains(hero) == ["piercing"]


def test_an_edit_can_be_withdrawn_or_undone(hero, gm):
    lance = submit(hero, technique=teach(hero, gm), main="homing")
    queue.withdraw(submission=lance.submitted, by=hero.owner)
    assert Technique.objects.get().build["main"] == "none"
    submit(hero, technique=submit(hero, technique=lance, main="homing"))
    assert not queue.waiting().exists()


def test_a_forgotten_technique_loses_its_approval(hero, gm):
    lance = teach(hero, gm)
    slots.forget(character=hero, by=hero.owner, slot_id=lance.slot.pk)
    submit(hero, technique=lance)
    assert mains(hero) == []


def test_a_no_needs_a_reason_and_a_verdict_needs_a_gm(hero, gm):
    asked = submit(hero).submitted
    with pytest.raises(Denied, match="why"):
        judge(asked, gm, "rejected", "  ")
    with pytest.raises(Forbidden):
        judge(asked, hero.owner)


def test_the_audit_log_marks_a_gm_who_approves_their_own(gm):
    teach(make_character(gm), gm)
    assert AuditEntry.objects.get().own


def test_the_gm_is_told_what_is_beyond_the_five_and_what_an_edit_changes(owner, gm):
    hero = make_character(owner, techniques=FIVE)
    lance = teach(hero, gm)
    assert custom_techniques.CUSTOM.facts(lance.approved)[-1].value == "New, beyond the starting techniques"
    edit = submit(hero, technique=lance, main="damaging").submitted
    assert custom_techniques.CUSTOM.facts(edit)[-1].value == "An edit: Damage was 2d8+4; Effects was None"


def test_two_techniques_of_a_character_cannot_share_a_name(hero):
    submit(hero)
    with pytest.raises(Denied, match="already has"):
        submit(hero, "solar LANCE", main="homing")


def test_a_draft_goes_to_one_character_of_its_owner(hero, other):
    draft = drafts.save(by=hero.owner, text=make_text())
    with pytest.raises(Forbidden):
        submit(make_character(other), technique=draft)
    submit(hero, technique=draft)
    with pytest.raises(Denied, match="no longer a draft"):
        submit(make_character(hero.owner), technique=draft)


def test_the_private_channel_hears_of_a_request_and_pings_nobody(hero):
    Channel.objects.create(route=Route.QUEUE, webhook_id="1", token="t")
    submit(hero, "@everyone")
    sent = Outgoing.objects.get()
    assert (sent.route, sent.pings, "@everyone" in sent.text) == (Route.QUEUE, [], False)
    assert "/admin/techniques/submission/" in sent.text


def copy_all(source, target, by):
    with Filling(ledger.Cause(by=by)) as filling:
        custom_techniques.copy_all(filling, source=fresh(source), target=fresh(target))


def test_a_copy_keeps_its_approval_when_the_source_is_deleted(hero, gm, other):
    teach(hero, gm, main="piercing")
    submit(hero, "Unapproved")
    heir = make_character(other)
    copy_all(hero, heir, gm)
    custom_techniques.clear(hero)
    assert mains(heir) == ["piercing"]


def test_a_reader_of_a_shared_sheet_exports_and_copies_only_what_is_approved(hero, gm, other):
    submit(hero, "Secret Edit", technique=teach(hero, gm))
    submit(hero, "Secret Plan")
    slots.learn(character=hero, by=hero.owner, slug="kamehameha")
    sandbox = make_character(other, is_draft=True)
    copy_all(hero, sandbox, other)
    (exported,) = custom_techniques.export(hero, private=False)
    assert (exported["name"], custom_techniques.export(sandbox)) == ("Solar Lance", [exported])
    assert len(custom_techniques.export(hero)) == 3


def test_a_drafts_techniques_do_not_pass_to_a_real_character(hero):
    sandbox = make_character(hero.owner, is_draft=True)
    submit(sandbox, main="overwhelming")
    slots.learn(character=sandbox, by=hero.owner, slug="kamehameha")
    assert len(fights_with(sandbox)) == 2
    copy_all(sandbox, hero, hero.owner)
    assert fights_with(hero) == []


@pytest.mark.parametrize("game", [key for key, game in games().items() if game.technique_asks])
def test_every_games_moves_go_through_the_queue(owner, gm, game):
    answers = {ask.name: ask.default for ask in games()[game].sheet_asks}
    hero = make_character(owner, game=game, answers=answers)
    move = custom_techniques.submit(character=hero, by=owner, text=text_of(game, "Move", "", {}))
    judge(move.submitted, gm)
    (known,) = fights_with(hero)
    assert known["name"] == "Move"
    assert games()[game].describe_sheet(custom_techniques.sheet_of(hero))


def test_an_account_takes_its_techniques_along_but_not_an_npcs(hero, gm):
    submit(hero, description="Mine.")
    custom_techniques.submit(character=make_character(), by=gm, text=make_text("The NPC's"))
    exported = {key: value for export in hooks.EXPORTS for key, value in export(hero.owner).items()}
    assert (exported["techniques"][0]["description"], exported["requests"][0]["state"]) == (
        "Mine.",
        "waiting",
    )
    for erase in hooks.ERASERS:
        erase(hero.owner)
        erase(gm)
    assert ([str(one) for one in Technique.objects.all()], Submission.objects.count()) == (["The NPC's"], 0)


@pytest.mark.django_db(transaction=True)
def test_a_double_click_submits_once(hero):
    race(*[lambda: submit(hero)] * 3, *[lambda: drafts.save(by=hero.owner, text=make_text("Draft"))] * 3)
    assert (Technique.objects.count(), Submission.objects.count()) == (2, 1)


@pytest.mark.django_db(transaction=True)
def test_an_edit_racing_its_approval_is_never_approved_unread(hero, gm):
    for name in "ABCDE":
        lance = submit(hero, name, main="piercing")
        race(
            lambda read=lance.submitted: judge(read, gm),
            lambda name=name, lance=lance: submit(hero, name, technique=lance, main="overwhelming"),
        )
    assert (mains(hero), queue.waiting().count()) == (["piercing"] * 5, 5)


def test_a_gm_who_withdraws_a_players_request_is_audited_and_the_player_is_told(hero, gm):
    queue.withdraw(submission=submit(hero, "Own").submitted, by=hero.owner)
    queue.withdraw(submission=submit(hero).submitted, by=gm)
    assert AuditEntry.objects.get().action == "Withdrew Solar Lance for Kakarot"
    assert Notice.objects.get(user=hero.owner).text == "A GM withdrew Solar Lance for Kakarot."


def test_of_several_drafts_those_that_fit_are_submitted(hero, other):
    submit(hero, "Taken")
    mine = drafts.save_all(by=hero.owner, texts=[make_text("Taken", main="piercing"), make_text("New")])
    ids = [draft.pk for draft in (*mine, drafts.save(by=other, text=make_text("Theirs")))]
    assert custom_techniques.submit_drafts(character=hero, by=hero.owner, ids=ids) == (
        ["New"],
        ["Taken stays a draft. Kakarot already has a technique named Taken."],
    )
    assert [draft.name for draft in drafts.drafts_of(hero.owner)] == ["Taken"]


def test_drafts_saved_together_are_kept_once_and_stop_at_the_limit(owner, monkeypatch):
    monkeypatch.setattr(drafts, "MOST_DRAFTS", 2)
    first = drafts.save(by=owner, text=make_text("A"))
    saved = drafts.save_all(by=owner, texts=[make_text(name) for name in "ABBC"])
    second = drafts.drafts_of(owner).get(name="B")
    assert saved == [first, second, second, None]

from django.urls import path

from battles.views import challenges, desk, fight, joining, listings, lobby, moves

urlpatterns = [
    path("battles/<int:fight_id>/move/", moves.move, name="fight-move"),
    path("battles/<int:fight_id>/stage/", fight.stage, name="fight-stage"),
    path("battles/", listings.fights, name="fights"),
    path("battles/new/", challenges.challenge, name="challenge"),
    path("battles/<int:fight_id>/", fight.fight, name="fight"),
    path("battles/<int:fight_id>/earlier/", fight.earlier, name="fight-earlier"),
    path("battles/<int:fight_id>/rules/", fight.house_rules, name="fight-rules"),
    path("battles/<int:fight_id>/lobby/", lobby.news, name="fight-lobby"),
    path("battles/<int:fight_id>/answer/", lobby.answer, name="fight-answer"),
    path("battles/<int:fight_id>/thread/", challenges.thread, name="fight-thread"),
    path("battles/<int:fight_id>/join/", joining.join, name="fight-join"),
    path("battles/<int:fight_id>/admit/", moves.admit, name="fight-admit"),
    path("battles/<int:fight_id>/concede/", moves.concede, name="fight-concede"),
    path("battles/<int:fight_id>/claim/", moves.claim, name="fight-claim"),
    path("battles/<int:fight_id>/take-back/", moves.take_back, name="fight-take-back"),
    path("battles/<int:fight_id>/change-dice/", moves.change_dice, name="fight-change-dice"),
    path("battles/<int:fight_id>/motion/", moves.motion, name="fight-motion"),
    path("battles/<int:fight_id>/proposal/", moves.proposal, name="fight-proposal"),
    path("battles/<int:fight_id>/dice/", moves.dice, name="fight-dice"),
    path("battles/<int:fight_id>/say/", moves.say, name="fight-say"),
    path("battles/<int:fight_id>/desk/", desk.desk, name="fight-desk"),
]

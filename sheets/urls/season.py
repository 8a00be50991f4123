from django.urls import path

from sheets.views import afterlife, senses, travel

urlpatterns = [
    path("characters/<int:pk>/travel/", travel.journey, name="character-travel"),
    path("characters/<int:pk>/teleport/<slug:technique>/", travel.teleport, name="character-teleport"),
    path("characters/<int:pk>/activity/", travel.activity, name="character-activity"),
    path("characters/<int:pk>/activity/give-up/", travel.give_up, name="character-give-up"),
    path("characters/<int:pk>/suppress/", senses.suppress, name="character-suppress"),
    path("characters/<int:pk>/ki-sense/", senses.ki_sense, name="character-ki-sense"),
    path("characters/<int:pk>/afterlife/", afterlife.move_on, name="character-afterlife"),
    path("characters/<int:pk>/return-to-life/", afterlife.return_to_life, name="character-return"),
    path("characters/<int:pk>/reincarnate/", afterlife.reincarnate, name="character-reincarnate"),
    path("characters/<int:pk>/retire/", afterlife.retire, name="character-retire"),
    path("offers/<int:offer_id>/", travel.answer, name="offer"),
]

from django.urls import path

from battles.views import exports, ladder, replay

urlpatterns = [
    path("battles/<int:fight_id>/replay/", replay.replay, name="fight-replay"),
    path("battles/<int:fight_id>/embed/", replay.embed, name="fight-embed"),
    path("battles/<int:fight_id>/preview.jpg", replay.preview_picture, name="fight-picture"),
    path("battles/<int:fight_id>/copy/", exports.copy, name="fight-copy"),
    path("battles/<int:fight_id>/download/", exports.download, name="fight-download"),
    path("ladder/", ladder.ladder, name="ladder"),
    path("ladder/<int:pk>/", ladder.record, name="record"),
]

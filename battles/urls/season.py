from django.urls import path

from battles.views import aftermath, calendar

urlpatterns = [
    path("battles/<int:fight_id>/aftermath/", aftermath.aftermath, name="aftermath"),
    path("battles/<int:fight_id>/aftermath/preview/", aftermath.preview, name="aftermath-preview"),
    path("battles/<int:fight_id>/aftermath/settle/", aftermath.settle, name="aftermath-settle"),
    path("battles/<int:fight_id>/aftermath/fall-back/", aftermath.fall_back, name="aftermath-fall-back"),
    path("battles/<int:fight_id>/aftermath/undo/", aftermath.undo, name="aftermath-undo"),
    path("calendar/", calendar.calendar, name="calendar"),
    path("calendar/turn/", calendar.turn, name="calendar-turn"),
]

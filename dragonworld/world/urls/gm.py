from django.urls import path

from dragonworld.world.views import channels, desk, governing, people

urlpatterns = [
    path("gm/", desk.desk, name="gm-desk"),
    path("gm/audit/", desk.audit_log, name="gm-audit"),
    path("gm/world/", governing.world_settings, name="gm-world"),
    path("gm/locations/new/", governing.location, name="gm-location-new"),
    path("gm/locations/<int:pk>/", governing.location, name="gm-location"),
    path("gm/locations/<int:pk>/delete/", governing.delete_location, name="gm-location-delete"),
    path("gm/people/", people.everyone, name="gm-people"),
    path("gm/people/<int:pk>/", people.person, name="gm-person"),
    path("gm/invitations/<int:pk>/withdraw/", people.withdraw_invitation, name="gm-invitation-withdraw"),
    path("gm/discord/", channels.discord, name="gm-discord"),
]

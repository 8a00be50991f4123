from django.urls import path

from battles.views import lab

urlpatterns = [
    path("lab/", lab.setting_up, name="lab"),
    path("lab/<int:pk>/", lab.study, name="study"),
    path("lab/<int:pk>/cancel/", lab.cancel, name="study-cancel"),
    path("lab/<int:pk>/delete/", lab.delete, name="study-delete"),
    path("lab/<int:pk>/samples/<int:point>/<slug:result>/", lab.sample, name="study-sample"),
]

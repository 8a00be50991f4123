from django.urls import path

from battles.views import practice

urlpatterns = [
    path("practice/", practice.gym, name="practice"),
    path("practice/lesson/", practice.lesson, name="practice-lesson"),
]

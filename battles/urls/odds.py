from django.urls import path

from battles.views import odds

urlpatterns = [path("battles/<int:fight_id>/odds/", odds.option_odds, name="fight-odds")]

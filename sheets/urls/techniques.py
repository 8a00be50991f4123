from django.urls import path

from sheets.views import builder, forum, slots

urlpatterns = [
    path("characters/<int:pk>/techniques/", slots.learn, name="technique-learn"),
    path("characters/<int:pk>/techniques/<int:slot>/forget/", slots.forget, name="technique-forget"),
    path("characters/<int:pk>/forum/", forum.copy_sheet, name="character-forum"),
    path("techniques/new/", builder.new, name="technique-new"),
    path("techniques/numbers/", builder.numbers, name="technique-numbers"),
    path("techniques/drafts/", builder.my_drafts, name="technique-drafts"),
    path("techniques/drafts/submit/", builder.submit_drafts, name="technique-submit"),
    path("techniques/paste/", forum.paste, name="technique-paste"),
    path("techniques/check/", forum.check, name="technique-check"),
    path("techniques/<int:pk>/", builder.edit, name="technique-edit"),
    path("techniques/<int:pk>/delete/", builder.delete_draft, name="technique-delete"),
    path("techniques/<int:pk>/forum/", forum.copy_technique, name="technique-forum"),
]

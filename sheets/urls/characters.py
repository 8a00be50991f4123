from django.urls import path

from sheets.views import belongings, corrections, editing, growth, ledger, roster, sheet, sheet_files

urlpatterns = [
    path("characters/", roster.characters, name="characters"),
    path("characters/npcs/", roster.npcs, name="npcs"),
    path("characters/names/", roster.names, name="character-names"),
    path("characters/new/", editing.create, name="character-new"),
    path("characters/preview/<slug:game>/", editing.preview, name="character-preview"),
    path("characters/import/", sheet_files.import_sheet, name="character-import"),
    path("characters/<int:pk>/", sheet.sheet, name="character"),
    path("characters/<int:pk>/ranks/", sheet.set_rank, name="character-ranks"),
    path("characters/<int:pk>/share/", sheet.share, name="character-share"),
    path("characters/<int:pk>/approval/", sheet.ask_for_approval, name="character-approval"),
    path("characters/<int:pk>/edit/", editing.edit, name="character-edit"),
    path("characters/<int:pk>/duplicate/", editing.duplicate, name="character-duplicate"),
    path("characters/<int:pk>/npcs/", editing.make_npcs, name="character-npcs"),
    path("characters/<int:pk>/delete/", editing.delete, name="character-delete"),
    path("characters/<int:pk>/export/", sheet_files.export, name="character-export"),
    path("characters/<int:pk>/start/", sheet_files.start_from_draft, name="character-start"),
    path("characters/<int:pk>/ledger/", ledger.ledger, name="character-ledger"),
    path("characters/<int:pk>/shop/", belongings.shop, name="character-shop"),
    path("characters/<int:pk>/things/<int:holding_id>/", belongings.handle, name="character-thing"),
    path("characters/<int:pk>/give/", belongings.give, name="character-give"),
    path("characters/<int:pk>/awaken/", belongings.awaken, name="character-awaken"),
    path("characters/<int:pk>/materialize/", belongings.materialize, name="character-materialize"),
    path("characters/<int:pk>/ask/<slug:tab>/", growth.ask, name="character-ask"),
    path("characters/<int:pk>/correct/<slug:tab>/", corrections.correct, name="character-correct"),
    path("characters/<int:pk>/approve/", corrections.approve, name="character-approve"),
    path("portraits/<slug:key>.webp", sheet.portrait, name="portrait"),
]

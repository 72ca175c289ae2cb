from django.urls import path

from .views import listing, review, steps

urlpatterns = [
    path("import/", listing.imports, name="imports"),
    path("import/done/<id:import_id>/undo/", listing.undo_import, name="undo_import"),
    path("import/<id:draft_id>/", review.review, name="import_review"),
    path("import/<id:draft_id>/reading/", steps.reading, name="import_reading"),
    path("import/<id:draft_id>/problems/", steps.problems, name="import_problems"),
    path("import/<id:draft_id>/names/", steps.names, name="import_names"),
    path("import/<id:draft_id>/known-games/", steps.doubts, name="import_doubts"),
    path("import/<id:draft_id>/old-ratings/", steps.old_ratings, name="import_old_ratings"),
    path("import/<id:draft_id>/cancel/", steps.cancel, name="import_cancel"),
]

from django.urls import path

from . import views

urlpatterns = [
    path("players/<id:player_id>/merge/", views.merge_player, name="merge_player"),
    path("players/<id:player_id>/merge/<id:merge_id>/undo/", views.undo_merge, name="undo_merge"),
    path("players/<id:player_id>/move-games/", views.move_games, name="move_games"),
    path("players/<id:player_id>/anonymize/", views.anonymize_player, name="anonymize_player"),
]

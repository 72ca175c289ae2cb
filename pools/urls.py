from django.urls import path

from . import views

urlpatterns = [
    path("settings/", views.pool_settings, name="pool_settings"),
    path("players/suggestions/", views.player_suggestions, name="player_suggestions"),
    path("how-ratings-work/", views.how_ratings_work, name="how_ratings_work"),
]

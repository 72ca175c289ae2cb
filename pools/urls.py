from django.urls import path

from .views import explanation, manage

urlpatterns = [
    path("settings/", manage.pool_settings, name="pool_settings"),
    path("players/suggestions/", manage.player_suggestions, name="player_suggestions"),
    path("how-ratings-work/", explanation.how_ratings_work, name="how_ratings_work"),
]

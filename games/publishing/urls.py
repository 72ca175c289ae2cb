from django.urls import path

from . import api, embedding, feed

urlpatterns = [
    path("share/", embedding.share, name="share"),
    path("embed/", embedding.embed, name="embed"),
    path("feed/", feed.feed, name="feed"),
    path("api/leaderboard/", api.leaderboard, name="api_leaderboard"),
    path("api/games/", api.games, name="api_games"),
    path("api/players/<id:player_id>/", api.player, name="api_player"),
]

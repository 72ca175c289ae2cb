from django.urls import path

from . import api, embedding, feed
from .downloads import views as files

urlpatterns = [
    path("downloads/", files.downloads, name="downloads"),
    path("downloads/<str:name>", files.download, name="download"),
    path(
        "downloads/real-names/<str:name>", files.confidential_download, name="real_names_download"
    ),
    path("share/", embedding.share, name="share"),
    path("embed/", embedding.embed, name="embed"),
    path("feed/", feed.feed, name="feed"),
    path("api/leaderboard/", api.leaderboard, name="api_leaderboard"),
    path("api/games/", api.games, name="api_games"),
    path("api/players/<id:player_id>/", api.player, name="api_player"),
]

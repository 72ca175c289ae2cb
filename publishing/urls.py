from django.urls import path

from . import api, competitions, embedding, feed
from .chat.views import post_recap
from .downloads import views as files

urlpatterns = [
    path("downloads/", files.downloads, name="downloads"),
    path("downloads/<str:name>", files.download, name="download"),
    path(
        "downloads/real-names/<str:name>", files.confidential_download, name="real_names_download"
    ),
    path("share/", embedding.share, name="share"),
    path("embed/", embedding.embed, name="embed"),
    path("tournaments/<id:tournament_id>/embed/", embedding.embed, name="embed_standings"),
    path(
        "tournaments/<id:tournament_id>/standings.csv",
        competitions.download,
        name="download_standings",
    ),
    path("api/tournaments/", competitions.competitions, name="api_tournaments"),
    path("api/tournaments/<id:tournament_id>/", competitions.competition, name="api_tournament"),
    path("nights/<day:day>/post/", post_recap, name="post_recap"),
    path("feed/", feed.feed, name="feed"),
    path("api/leaderboard/", api.leaderboard, name="api_leaderboard"),
    path("api/games/", api.games, name="api_games"),
    path("api/players/<id:player_id>/", api.player, name="api_player"),
]

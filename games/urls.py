from django.urls import path

from .comparing.views import compare_rules
from .views import calculator, entering, log, public, roster, rules

urlpatterns = [
    path("", public.leaderboard, name="leaderboard"),
    path("games/", public.games, name="games"),
    path("games/<id:game_id>/", public.game, name="game"),
    path("games/<id:game_id>/correct/", entering.correct, name="correct_game"),
    path("games/<id:game_id>/void/", entering.void, {"voided": True}, name="void_game"),
    path("games/<id:game_id>/restore/", entering.void, {"voided": False}, name="restore_game"),
    path("enter/", entering.enter, name="enter"),
    path("entered/<id:submission_id>/", entering.entered, name="entered"),
    path("players/", roster.roster, name="roster"),
    path("players/new/", roster.edit_player, name="new_player"),
    path("players/<id:player_id>/", public.player, name="player"),
    path("players/<id:player_id>/edit/", roster.edit_player, name="edit_player"),
    path("players/<id:player_id>/make-member/", roster.make_member, name="make_member"),
    path("players/<id:player_id>/adjust/", roster.adjust, name="adjust"),
    path("adjustments/<id:adjustment_id>/", roster.edit_adjustment, name="edit_adjustment"),
    path("rules/", rules.change_rules, name="rules"),
    path("how-ratings-work/calculator/", calculator.calculator, name="calculator"),
    path("how-ratings-work/compare/", compare_rules, name="compare_rules"),
    path("log/", log.change_log, name="change_log"),
]

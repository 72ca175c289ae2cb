from django.urls import URLPattern, URLResolver, include, path

from .views import (
    device,
    evening,
    matches,
    pairing,
    printouts,
    public,
    recap,
    results,
    screens,
    setup,
    ties,
    tv,
)

round_patterns = [
    path("", public.pairings, name="round"),
    path("change/", pairing.change_round, name="change_round"),
    path("date/", pairing.date_round, name="date_round"),
    path("take-back/", pairing.take_back, name="take_back"),
    path("ties/<id:place>/", ties.tie, name="tie"),
    path("ties/<id:place>/decide/", ties.decide_tie, name="decide_tie"),
    path("print/", printouts.print_pairings, {"blank": False}, name="print_pairings"),
    path("result-sheet/", printouts.print_pairings, {"blank": True}, name="print_result_sheet"),
]

match_patterns = [
    path("", matches.match, name="match"),
    path("card/", matches.edit_match, name="edit_match"),
    path("boards/<id:number>/result/", matches.tap_match_result, name="tap_match_result"),
    path("print/", matches.print_match, name="print_match"),
    path("delete/", matches.delete_match, name="delete_match"),
]

tournament_patterns: list[URLPattern | URLResolver] = [
    path("", public.tournament, name="tournament"),
    path("pairings/", public.pairings, name="pairings"),
    path("pairings/print/", printouts.print_schedule, name="print_schedule"),
    path("standings/", public.standings, name="standings"),
    path("standings/print/", printouts.print_standings, name="print_standings"),
    path("crosstable/", public.crosstable, name="crosstable"),
    path("crosstable/print/", printouts.print_crosstable, name="print_crosstable"),
    path("players/", public.players, name="entries"),
    path("players/choose/", setup.choose_players, name="choose_players"),
    path("players/<id:entry_id>/", public.entry_card, name="entry_card"),
    path("players/<id:entry_id>/edit/", setup.edit_entry, name="edit_entry"),
    path("pair/", pairing.pair, name="pair"),
    path("rounds/<id:number>/", include(round_patterns)),
    path("boards/<id:board_id>/", results.edit_board, name="edit_board"),
    path("boards/<id:board_id>/result/", results.tap_result, name="tap_result"),
    path("matches/new/", matches.edit_match, name="new_match"),
    path("matches/<id:match_id>/", include(match_patterns)),
    path("side-game/", results.side_game, name="side_game"),
    path("projector/", tv.projector, name="projector"),
    path("summary/", recap.latest_recap, name="chat_summary"),
    path("report.trf", printouts.trf, name="tournament_trf"),
    path("settings/", setup.settings, name="tournament_settings"),
    path("groups/", setup.edit_groups, name="groups"),
    path("next-season/", setup.next_season, name="next_season"),
    path("finish/", setup.finish, {"finished": True}, name="finish_tournament"),
    path("reopen/", setup.finish, {"finished": False}, name="reopen_tournament"),
    path("delete/", setup.delete, name="delete_tournament"),
]

# Of no one pool: a device's pass says which.
room_patterns = [
    path("", device.room, name="room"),
    path("door/", device.tap_door, name="tap_door"),
    path("board/", device.tap_board, name="tap_board"),
]

urlpatterns = [
    path("nights/<day:day>/", recap.recap, name="recap"),
    path("club-night/", evening.tonight, name="club_night"),
    path("club-night/screens/", screens.screens, name="screens"),
    path("club-night/screens/<id:pass_id>/", screens.screen_code, name="screen_code"),
    path("club-night/taps/", screens.held_taps, name="held_taps"),
    path("club-night/taps/<id:tap_id>/", screens.settle_tap, name="settle_tap"),
    path("tv/", tv.public_tv, name="tv"),
    path("tournaments/", public.tournaments, name="tournaments"),
    path("tournaments/new/", setup.new_tournament, name="new_tournament"),
    path("tournaments/rating-list/", printouts.print_ratings, name="print_ratings"),
    path("tournaments/<id:tournament_id>/", include(tournament_patterns)),
]

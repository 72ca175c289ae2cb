from django.urls import path

from .views import queue, reporting, slips, this_is_me, tonight

urlpatterns = [
    path("players/<id:player_id>/this-is-me/", this_is_me.this_is_me, name="this_is_me"),
    path("tonight/", tonight.tonight, name="tonight"),
    path("tonight/check-in/", tonight.check_in, name="check_in"),
    path("report/", reporting.report, name="report_result"),
    path("report/board/<id:board_id>/", reporting.report, name="report_board"),
    path("reports/", queue.queue, name="reports"),
    path("reports/<id:report_id>/confirm/", reporting.confirm, name="confirm_report"),
    path("reports/<id:report_id>/dispute/", reporting.dispute, name="dispute_report"),
    path("reports/<id:report_id>/withdraw/", reporting.withdraw, name="withdraw_report"),
    path("reports/<id:report_id>/settle/", queue.settle, name="settle_report"),
    path("parents/", slips.parents, name="parents"),
    path("parents/revoke/", slips.revoke, name="revoke_slips"),
    path("parents/slips/<slug:seed>/", slips.slips, name="parent_slips"),
]

from django.urls import path

from . import views
from .certificates import certificates

urlpatterns = [
    path("seasons/", views.seasons, name="seasons"),
    path("seasons/new/", views.edit, name="new_season"),
    path("seasons/<id:season_id>/", views.season, name="season"),
    path("seasons/<id:season_id>/edit/", views.edit, name="edit_season"),
    path("seasons/<id:season_id>/close/", views.close, name="close_season"),
    path("seasons/<id:season_id>/reopen/", views.reopen, name="reopen_season"),
    path("seasons/<id:season_id>/let-stand/", views.let_stand, name="let_awards_stand"),
    path("seasons/<id:season_id>/delete/", views.delete, name="delete_season"),
    path("seasons/<id:season_id>/certificates/", certificates, name="certificates"),
]

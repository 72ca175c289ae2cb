from django.urls import path

from . import views

urlpatterns = [
    path("", views.backups, name="backups"),
    path("<slug:name>/", views.stored_backup, name="stored_backup"),
]

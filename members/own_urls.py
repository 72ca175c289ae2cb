from django.urls import path

from .views import own

urlpatterns = [
    path("", own.me, name="me"),
    path("notes/<id:note_id>/dismiss/", own.dismiss_note, name="dismiss_note"),
]

from django.urls import path

from . import views

urlpatterns = [
    path("downloads/", views.downloads, name="downloads"),
    path("downloads/<str:name>", views.download, name="download"),
    path(
        "downloads/real-names/<str:name>", views.confidential_download, name="real_names_download"
    ),
]

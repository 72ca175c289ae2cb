from django.urls import path

from . import views

urlpatterns = [path("how-ratings-work/compare/", views.compare_rules, name="compare_rules")]

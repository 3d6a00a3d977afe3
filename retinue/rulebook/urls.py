from django.urls import path

from retinue.rulebook import views

site = [
    path("rules/", views.first_book, name="rulebooks"),
    path("rules/<slug:label>/", views.rulebook, name="rulebook"),
]
routes = [path("rules/", views.rules, name="rules")]

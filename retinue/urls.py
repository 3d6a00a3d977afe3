from django.urls import include, path

import campaigns.urls
import characters.rosters.urls
import characters.stash.urls
import characters.urls
import combat.urls
from retinue.demo import views as demo
from retinue.games import routes_by_game

in_every_game = [
    *campaigns.urls.routes,
    *characters.urls.routes,
    *characters.stash.urls.routes,
    *characters.rosters.urls.routes,
    *combat.urls.routes,
]

urlpatterns = [
    *campaigns.urls.site,
    path("demo/", demo.start, name="start_demo"),
    path("demo/<str:token>/", demo.enter, name="enter_demo"),
    path("c/<int:campaign_id>/", include([*in_every_game, *routes_by_game()])),
]

handler404 = "campaigns.web.not_found"

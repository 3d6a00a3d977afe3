from django.urls import include, path

import campaigns.urls
import characters.rosters.urls
import characters.stash.urls
import characters.urls
import combat.odds.urls
import combat.urls
import retinue.exports.urls
import retinue.onlooker.urls
import retinue.printing.urls
import retinue.rulebook.urls
from retinue.demo import views as demo
from retinue.routing import busiest_first, routes_by_game

in_every_game = [
    *campaigns.urls.routes,
    *characters.urls.routes,
    *characters.stash.urls.routes,
    *characters.rosters.urls.routes,
    *combat.urls.routes,
    *combat.odds.urls.routes,
    *retinue.exports.urls.routes,
    *retinue.printing.urls.routes,
    *retinue.rulebook.urls.routes,
]

urlpatterns = [
    path("c/<int:campaign_id>/", include(busiest_first([*in_every_game, *routes_by_game()]))),
    *campaigns.urls.site,
    *retinue.exports.urls.site,
    *retinue.onlooker.urls.site,
    *retinue.rulebook.urls.site,
    path("demo/", demo.start, name="start_demo"),
    path("demo/<str:token>/", demo.enter, name="enter_demo"),
]

handler404 = "campaigns.web.not_found"

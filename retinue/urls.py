from django.urls import include, path

import campaigns.urls
import characters.urls
import combat.urls
from retinue.demo import views as demo

in_campaign = [*campaigns.urls.in_campaign, *characters.urls.in_campaign, *combat.urls.in_campaign]

urlpatterns = [
    *campaigns.urls.site,
    path("demo/", demo.start, name="start_demo"),
    path("demo/<str:token>/", demo.enter, name="enter_demo"),
    path("c/<int:campaign_id>/", include(in_campaign)),
]

handler404 = "campaigns.web.not_found"

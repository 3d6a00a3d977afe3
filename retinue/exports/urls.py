from django.urls import path

from retinue.exports import views

site = [path("import/", views.import_page, name="import_campaign")]
routes = [
    path("export/", views.export_page, name="export"),
    path("export/campaign.json", views.download_campaign, name="export_campaign"),
    path("export/recap.md", views.download_recap, name="export_recap"),
    path("export/<int:character_id>.json", views.download_character, name="export_character"),
]

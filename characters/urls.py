from django.urls import path

from campaigns.web import doing, to_page
from characters import forms, views
from characters.models import Character
from characters.services import belongings, party

TO_NEW_SHEET = to_page("sheet", Character)

routes = [
    path("journal/", views.journal, name="journal"),
    path("characters/<int:character_id>/owner/", views.owner, name="owner"),
    path("characters/<int:character_id>/employer/", views.employer, name="employer"),
    path("characters/<int:character_id>/rank/", views.rank, name="rank"),
    path(
        "characters/<int:character_id>/retire/",
        doing(party.retire, forms.RetireForm),
        name="retire",
    ),
    path("characters/<int:character_id>/delete/", doing(party.delete), name="delete_character"),
    path("characters/<int:character_id>/coins/", views.coins, name="coins"),
    path("items/<int:item_id>/count/", views.count_item, name="count_item"),
    path(
        "items/<int:item_id>/give/", doing(belongings.give_item, forms.GiveForm), name="give_item"
    ),
    path(
        "items/<int:item_id>/split/",
        doing(belongings.split_item, forms.CountForm),
        name="split_item",
    ),
    path("items/<int:item_id>/stack/", doing(belongings.stack_item), name="stack_item"),
    path("items/<int:item_id>/drop/", doing(belongings.drop_item), name="drop_item"),
]

from django.urls import path

from characters import views
from characters.three_stat import views as three_stat

in_campaign = [
    path("journal/", views.journal, name="journal"),
    path("characters/<int:character_id>/owner/", views.owner, name="owner"),
    path("characters/<int:character_id>/employer/", views.employer, name="employer"),
    path("characters/<int:character_id>/rank/", views.rank, name="rank"),
    path("characters/<int:character_id>/retire/", views.retire, name="retire"),
    path("characters/<int:character_id>/delete/", views.delete, name="delete_character"),
    path("characters/<int:character_id>/coins/", views.coins, name="coins"),
    path("characters/<int:character_id>/items/", views.add_item, name="add_item"),
    path("items/<int:item_id>/edit/", views.edit_item, name="edit_item"),
    path("items/<int:item_id>/count/", views.count_item, name="count_item"),
    path("items/<int:item_id>/give/", views.give_item, name="give_item"),
    path("items/<int:item_id>/drop/", views.drop_item, name="drop_item"),
    path("party/", three_stat.party, name="party"),
    path("characters/new/", three_stat.new_character, name="new_character"),
    path("characters/create/", three_stat.create, name="create_character"),
    path("henchmen/new/", three_stat.new_henchmen, name="new_henchmen"),
    path("henchmen/hire/", three_stat.hire, name="hire"),
    path("characters/<int:character_id>/", three_stat.sheet, name="sheet"),
    path("characters/<int:character_id>/edit/", three_stat.edit, name="edit_character"),
    path("characters/<int:character_id>/duplicate/", three_stat.duplicate, name="duplicate"),
    path("characters/<int:character_id>/twos/", three_stat.answer_twos, name="twos"),
]

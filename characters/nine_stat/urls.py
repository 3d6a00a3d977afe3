from django.urls import path

from campaigns.web import doing
from characters import views as shared
from characters.nine_stat import views
from characters.nine_stat.forms import GEAR_FIELDS
from characters.nine_stat.spellbook import forget

routes = [
    path("party/", views.party, name="party"),
    path("characters/new/", views.new_character, name="new_character"),
    path("characters/create/", views.create, name="create_character"),
    path("henchmen/new/", views.new_followers, name="new_henchmen"),
    path("henchmen/hire/", views.hire, name="hire"),
    path("characters/<int:character_id>/", views.sheet, name="sheet"),
    path("characters/<int:character_id>/edit/", views.edit, name="edit_character"),
    path("characters/<int:character_id>/duplicate/", views.duplicate, name="duplicate"),
    path("characters/<int:character_id>/items/", views.add_item, name="add_item"),
    path("characters/<int:character_id>/weapon/", views.wield, name="wield"),
    path("characters/<int:character_id>/spells/", views.learn, name="learn"),
    path("items/<int:item_id>/edit/", shared.edit_item, {"fields": GEAR_FIELDS}, name="edit_item"),
    path("spells/<int:known_id>/attune/", views.attune, name="attune"),
    path("spells/<int:known_id>/forget/", doing(forget), name="forget"),
]

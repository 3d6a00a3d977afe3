from django.urls import path

from campaigns.web import doing, editing, to_page
from characters.nine_stat import creation, forms, views
from characters.nine_stat.editing import edit_sheet
from characters.nine_stat.spellbook import forget
from characters.services.belongings import edit_item
from characters.urls import TO_NEW_SHEET

routes = [
    path("party/", views.party, name="party"),
    path("characters/new/", views.new_character, name="new_character"),
    path(
        "characters/create/",
        doing(creation.create_character, forms.CharacterForm, then=TO_NEW_SHEET),
        name="create_character",
    ),
    path("henchmen/new/", views.new_followers, name="new_henchmen"),
    path(
        "henchmen/hire/",
        doing(creation.hire, forms.HireForm, then=to_page("campaign")),
        name="hire",
    ),
    path("characters/<int:character_id>/", views.sheet, name="sheet"),
    path(
        "characters/<int:character_id>/edit/",
        editing(edit_sheet, forms.SHEET_FIELDS),
        name="edit_character",
    ),
    path(
        "characters/<int:character_id>/duplicate/",
        doing(creation.duplicate, then=TO_NEW_SHEET),
        name="duplicate",
    ),
    path("characters/<int:character_id>/items/", views.add_item, name="add_item"),
    path("characters/<int:character_id>/weapon/", views.wield, name="wield"),
    path("characters/<int:character_id>/spells/", views.learn, name="learn"),
    path("items/<int:item_id>/edit/", editing(edit_item, forms.GEAR_FIELDS), name="edit_item"),
    path("spells/<int:known_id>/attune/", views.attune, name="attune"),
    path("spells/<int:known_id>/forget/", doing(forget), name="forget"),
]

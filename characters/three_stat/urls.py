from django.urls import path

from campaigns.web import doing, editing, to_page
from characters.forms import ITEM_FIELDS, ItemForm
from characters.services.belongings import add_item, edit_item
from characters.three_stat import creation, forms, views
from characters.three_stat.editing import answer_twos, edit_sheet
from characters.urls import TO_NEW_SHEET

routes = [
    path("characters/<int:character_id>/items/", doing(add_item, ItemForm), name="add_item"),
    path("items/<int:item_id>/edit/", editing(edit_item, ITEM_FIELDS), name="edit_item"),
    path("party/", views.party, name="party"),
    path("characters/new/", views.new_character, name="new_character"),
    path(
        "characters/create/",
        doing(creation.create_character, forms.CharacterForm, then=TO_NEW_SHEET),
        name="create_character",
    ),
    path("henchmen/new/", views.new_henchmen, name="new_henchmen"),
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
    path("characters/<int:character_id>/twos/", doing(answer_twos, forms.TwosForm), name="twos"),
]

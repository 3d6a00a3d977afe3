from django.urls import path

from campaigns.web import doing
from characters import views as shared
from characters.forms import ITEM_FIELDS, ItemForm
from characters.services.belongings import add_item
from characters.three_stat import views
from characters.three_stat.editing import answer_twos
from characters.three_stat.forms import TwosForm

routes = [
    path("characters/<int:character_id>/items/", doing(add_item, ItemForm), name="add_item"),
    path("items/<int:item_id>/edit/", shared.edit_item, {"fields": ITEM_FIELDS}, name="edit_item"),
    path("party/", views.party, name="party"),
    path("characters/new/", views.new_character, name="new_character"),
    path("characters/create/", views.create, name="create_character"),
    path("henchmen/new/", views.new_henchmen, name="new_henchmen"),
    path("henchmen/hire/", views.hire, name="hire"),
    path("characters/<int:character_id>/", views.sheet, name="sheet"),
    path("characters/<int:character_id>/edit/", views.edit, name="edit_character"),
    path("characters/<int:character_id>/duplicate/", views.duplicate, name="duplicate"),
    path("characters/<int:character_id>/twos/", doing(answer_twos, TwosForm), name="twos"),
]

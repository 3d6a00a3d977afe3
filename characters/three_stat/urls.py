from django.urls import path

from campaigns.web import doing, editing, to_page
from characters.forms import ItemForm
from characters.services.belongings import add_item, edit_item
from characters.three_stat import (
    creation,
    forms,
    grimoire,
    lights,
    marching,
    retainers,
    spellbook,
    views,
)
from characters.three_stat.editing import answer_twos, edit_sheet
from characters.urls import TO_NEW_SHEET

routes = [
    path("characters/<int:character_id>/items/", doing(add_item, ItemForm), name="add_item"),
    path("items/<int:item_id>/edit/", editing(edit_item, forms.GEAR_FIELDS), name="edit_item"),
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
    path("marching/", doing(marching.march, forms.MarchForm), name="march"),
    path("formations/", doing(marching.save_formation, forms.NameForm), name="save_formation"),
    path("formations/<int:formation_id>/use/", doing(marching.form_up), name="form_up"),
    path(
        "formations/<int:formation_id>/delete/",
        doing(marching.forget_formation),
        name="forget_formation",
    ),
    path("light/", doing(lights.kindle, forms.KindleForm), name="kindle"),
    path("characters/<int:character_id>/douse/", doing(lights.douse), name="douse"),
    path(
        "characters/<int:character_id>/light/",
        doing(lights.hand_over, forms.HeirForm),
        name="hand_over",
    ),
    path("retainers/", views.retainers, name="retainers"),
    path("characters/<int:character_id>/dismiss/", doing(retainers.dismiss), name="dismiss"),
    path("characters/<int:character_id>/promote/", doing(retainers.promote), name="promote"),
    path(
        "characters/<int:character_id>/retinue/",
        doing(retainers.pass_on_retinue, forms.HeirForm),
        name="pass_on_retinue",
    ),
    path(
        "characters/<int:character_id>/book/",
        doing(spellbook.inscribe, forms.InscribeForm),
        name="inscribe",
    ),
    path(
        "book/<int:book_id>/memorise/", doing(spellbook.memorise, forms.CopiesForm), name="memorise"
    ),
    path("book/<int:book_id>/delete/", doing(spellbook.strike_out), name="strike_out"),
    path("spells/", views.spells, name="spells"),
    path(
        "spells/add/",
        doing(grimoire.add_spell, forms.SpellForm, then=views.to_new_spell),
        name="add_spell",
    ),
    path(
        "spells/<slug:slug>/edit/",
        editing(grimoire.edit_spell, forms.SPELL_FIELDS),
        name="edit_spell",
    ),
    path("spells/<slug:slug>/delete/", doing(grimoire.delete_spell), name="delete_spell"),
]

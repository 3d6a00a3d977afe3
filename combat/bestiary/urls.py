from django.urls import path

from campaigns.web import doing, editing
from combat.bestiary import forms, services, summons, views
from combat.three_stat import monsters

routes = [
    path("foes/", doing(summons.summon, forms.FoesForm, then=views.onward), name="add_foes"),
    path(
        "groups/<int:group_id>/edit/",
        editing(monsters.edit_group, forms.GROUP_FIELDS),
        name="edit_group",
    ),
    path("groups/<int:group_id>/confirm/", doing(monsters.confirm_group), name="confirm_group"),
    path("groups/<int:group_id>/keep/", doing(services.keep_group), name="keep_group"),
    path("bestiary/", views.bestiary_page, name="bestiary"),
    path(
        "bestiary/add/",
        doing(services.add_beasts, forms.BeastsForm, then=views.onward),
        name="add_beasts",
    ),
    path(
        "bestiary/<slug:slug>/summon/",
        doing(summons.summon_beast, forms.SummonForm, then=views.onward),
        name="summon_beast",
    ),
    path(
        "bestiary/<slug:slug>/edit/",
        editing(services.edit_beast, forms.BEAST_FIELDS),
        name="edit_beast",
    ),
    path("bestiary/<slug:slug>/confirm/", doing(services.confirm_beast), name="confirm_beast"),
    path("bestiary/<slug:slug>/delete/", doing(services.delete_beast), name="delete_beast"),
]

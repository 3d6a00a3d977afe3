from django.urls import path

from combat import views
from combat.three_stat import pages
from combat.three_stat import views as three_stat

in_campaign = [
    path("encounters/<int:encounter_id>/edit/", views.edit_encounter, name="edit_encounter"),
    path("encounters/<int:encounter_id>/delete/", views.discard, name="delete_encounter"),
    path("encounters/<int:encounter_id>/remove/", views.remove_foes, name="remove_foes"),
    path("groups/<int:group_id>/hide/", views.hide, name="hide_group"),
    path("groups/<int:group_id>/share/", views.share, name="share_group"),
    path("fight/end/", views.end, name="end_fight"),
    path("fight/place/", views.set_initiative, name="set_initiative"),
    path("condition/", views.add_condition, name="add_condition"),
    path("condition/end/", views.end_condition, name="end_condition"),
    path("mine/", pages.mine, name="mine"),
    path("encounter/", pages.encounter, name="encounter"),
    path("encounters/new/", pages.new_encounter, name="new_encounter"),
    path("encounters/<int:encounter_id>/", pages.prepared, name="prepared"),
    path("encounters/<int:encounter_id>/start/", three_stat.start, name="start_fight"),
    path("foes/", three_stat.add_foes, name="add_foes"),
    path("groups/<int:group_id>/edit/", three_stat.edit_group, name="edit_group"),
    path("groups/<int:group_id>/more/", three_stat.reinforce, name="reinforce"),
    path("fight/next/", three_stat.advance, name="next"),
    path("fight/initiative/", three_stat.reroll, name="roll_initiative"),
    path("attack/", three_stat.attack, name="attack"),
    path("save/", three_stat.save, name="save"),
    path("ability/", three_stat.ability, name="ability"),
    path("effect/", three_stat.effect, name="effect"),
    path("hp/", three_stat.hp, name="hp"),
]

from django.urls import URLPattern, path

from campaigns.web import doing, editing, to_page
from combat import forms, pages, views
from combat.field import Field
from combat.models import Encounter
from combat.services import conditions, encounters, groups, turns

TO_PREPARED = to_page("prepared", Encounter)

routes = [
    path("", views.campaign, name="campaign"),
    path(
        "encounters/<int:encounter_id>/edit/",
        editing(encounters.edit_encounter, forms.ENCOUNTER_FIELDS),
        name="edit_encounter",
    ),
    path(
        "encounters/<int:encounter_id>/delete/", doing(encounters.discard), name="delete_encounter"
    ),
    path("encounters/<int:encounter_id>/remove/", views.remove_foes, name="remove_foes"),
    path(
        "groups/<int:group_id>/hide/", doing(groups.set_hidden, forms.HiddenForm), name="hide_group"
    ),
    path(
        "groups/<int:group_id>/share/",
        doing(groups.set_shared, forms.SharedForm),
        name="share_group",
    ),
    path("fight/end/", doing(encounters.end), name="end_fight"),
    path("clock/", doing(turns.let_time_pass, forms.ClockForm), name="clock"),
    path("condition/", doing(conditions.add_condition, forms.ConditionForm), name="add_condition"),
    path("condition/end/", views.end_condition, name="end_condition"),
]


def routes_with(kind: type[Field], scene: pages.Scene) -> list[URLPattern]:
    """The routes that every game has, but serves with its own field and its own display."""
    drawn = {"scene": scene}
    return [
        path("fight/place/", views.set_initiative, {"kind": kind}, name="set_initiative"),
        path("fight/done/", doing(turns.end_turn, forms.DoneForm), {"kind": kind}, name="end_turn"),
        path(
            "encounters/<int:encounter_id>/join/",
            doing(groups.send_in),
            {"kind": kind},
            name="send_in",
        ),
        path("mine/", pages.mine, drawn, name="mine"),
        path("encounter/", pages.encounter, drawn, name="encounter"),
        path("encounters/new/", pages.new_encounter, drawn, name="new_encounter"),
        path("encounters/<int:encounter_id>/", pages.prepared, drawn, name="prepared"),
    ]

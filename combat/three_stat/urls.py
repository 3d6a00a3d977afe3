from django.urls import path

from campaigns.web import doing, editing, to_page
from combat.forms import ReinforceForm
from combat.three_stat import attacks, effects, forms, monsters, rounds, views
from combat.three_stat.display import scene
from combat.three_stat.field import ThreeStatField
from combat.urls import TO_PREPARED, routes_with

routes = [
    *routes_with(ThreeStatField, scene),
    path(
        "encounters/<int:encounter_id>/start/",
        doing(rounds.start, forms.InitiativeStyleForm, then=to_page("encounter")),
        name="start_fight",
    ),
    path("foes/", doing(monsters.add_foes, forms.FoesForm, then=TO_PREPARED), name="add_foes"),
    path(
        "groups/<int:group_id>/edit/",
        editing(monsters.edit_group, forms.GROUP_FIELDS),
        name="edit_group",
    ),
    path("groups/<int:group_id>/more/", doing(monsters.reinforce, ReinforceForm), name="reinforce"),
    path("fight/next/", doing(rounds.advance), name="next"),
    path(
        "fight/initiative/", doing(rounds.reroll, forms.InitiativeStyleForm), name="roll_initiative"
    ),
    path("attack/", doing(attacks.attack, forms.AttackForm), name="attack"),
    path("save/", doing(effects.save, forms.SaveForm), name="save"),
    path("ability/", doing(attacks.roll_ability, forms.AbilityForm), name="ability"),
    path("effect/", doing(effects.apply_effect, forms.EffectForm), name="effect"),
    path("hp/", views.hp, name="hp"),
]

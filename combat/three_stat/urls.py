from django.urls import path

from campaigns.web import doing
from combat.forms import ReinforceForm
from combat.three_stat import attacks, effects, forms, monsters, rounds, views
from combat.three_stat.display import scene
from combat.three_stat.field import ThreeStatField
from combat.urls import routes_with

routes = [
    *routes_with(ThreeStatField, scene),
    path("encounters/<int:encounter_id>/start/", views.start, name="start_fight"),
    path("foes/", views.add_foes, name="add_foes"),
    path("groups/<int:group_id>/edit/", views.edit_group, name="edit_group"),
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

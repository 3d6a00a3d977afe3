from django.urls import path

from campaigns.web import doing, editing, to_page
from combat.bestiary import urls as bestiary
from combat.forms import ReinforceForm
from combat.three_stat import (
    abilities,
    attacks,
    casting,
    delve,
    effects,
    experience,
    forms,
    meeting,
    monsters,
    morale,
    rounds,
    views,
)
from combat.three_stat.display import scene
from combat.three_stat.field import ThreeStatField
from combat.urls import routes_with

routes = [
    *routes_with(ThreeStatField, scene),
    path(
        "encounters/<int:encounter_id>/start/",
        doing(rounds.start, forms.StartForm, then=to_page("encounter")),
        name="start_fight",
    ),
    *bestiary.routes,
    path("groups/<int:group_id>/more/", doing(monsters.reinforce, ReinforceForm), name="reinforce"),
    path("fight/next/", doing(rounds.advance, forms.NextForm), name="next"),
    path(
        "fight/initiative/", doing(rounds.reroll, forms.InitiativeStyleForm), name="roll_initiative"
    ),
    path("attack/", doing(attacks.attack, forms.AttackForm), name="attack"),
    path("save/", doing(effects.save, forms.SaveForm), name="save"),
    path("ability/", doing(abilities.roll_ability, forms.AbilityForm), name="ability"),
    path("effect/", doing(effects.apply_effect, forms.EffectForm), name="effect"),
    path("hp/", views.hp, name="hp"),
    path("characters/<int:character_id>/", views.sheet, name="sheet"),
    path("cast/", doing(casting.cast, forms.CastForm), name="cast"),
    path("items/<int:item_id>/use/", doing(casting.use_item, forms.UseForm), name="use_item"),
    path("morale/", doing(morale.roll_morale, forms.NerveForm), name="morale"),
    path("morale/waive/", doing(morale.let_it_pass, forms.SideForm), name="waive"),
    path("groups/<int:group_id>/rout/", doing(morale.give_way, forms.WayForm), name="rout"),
    path("loyalty/", doing(morale.roll_loyalty, forms.NerveForm), name="loyalty"),
    path("surprise/", doing(meeting.roll_surprise, forms.SurpriseForm), name="surprise"),
    path("reaction/", doing(meeting.react, forms.ModifierForm), name="reaction"),
    path("delve/", views.delve, name="delve"),
    path("delve/turn/", doing(delve.next_turn, forms.TurnForm), name="next_turn"),
    path("delve/day/", doing(delve.next_day, forms.DayForm), name="next_day"),
    path("delve/edit/", editing(delve.edit_delve, forms.DELVE_FIELDS), name="edit_delve"),
    path("xp/", views.xp, name="xp"),
    path("xp/award/", doing(experience.award_xp, forms.AwardForm), name="award_xp"),
]

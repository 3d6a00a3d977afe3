from django.urls import path

from campaigns.web import doing, editing, to_page
from combat.forms import ReinforceForm
from combat.nine_stat import (
    attacks,
    casting,
    checks,
    deeds,
    display,
    forms,
    gate,
    might,
    monsters,
    recovery,
    rounds,
    views,
)
from combat.nine_stat.field import NineStatField
from combat.nine_stat.library_page import library_page
from combat.urls import TO_PREPARED, routes_with

routes = [
    *routes_with(NineStatField, display.scene),
    path(
        "encounters/<int:encounter_id>/start/",
        doing(rounds.start, forms.StartForm, then=to_page("encounter")),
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
    path("fight/swap/", views.swap, name="swap"),
    path("attack/", doing(attacks.attack, forms.AttackForm), name="attack"),
    path("cast/", doing(casting.cast, forms.CastForm), name="cast"),
    path("help/", doing(gate.help_up, forms.HelpForm), name="help"),
    path("prepare/", doing(deeds.prepare, forms.PrepareForm), name="prepare"),
    path("do/", doing(deeds.do, forms.DoForm), name="do"),
    path("focus/end/", doing(deeds.end_focus, forms.WhoForm), name="end_focus"),
    path("stance/", views.stance, name="stance"),
    path("mind/", views.mind, name="mind"),
    path("hp/", views.hp, name="hp"),
    path("rest/", doing(recovery.rest, forms.RestForm), name="rest"),
    path("check/", doing(checks.roll_check, forms.CheckForm), name="check"),
    path("contest/", doing(checks.contest, forms.ContestForm), name="contest"),
    path("asked/", doing(checks.ask, forms.AskForm), name="ask"),
    path("asked/answer/", doing(checks.answer, forms.AnswerForm), name="answer_all"),
    path("asked/withdraw/", doing(checks.withdraw), name="withdraw_all"),
    path("asked/<int:asked_id>/answer/", doing(checks.answer, forms.AnswerForm), name="answer"),
    path("asked/<int:asked_id>/withdraw/", doing(checks.withdraw), name="withdraw"),
    path("might/", views.change_might, name="might"),
    path("might/bend/", doing(might.bend, forms.BendForm), name="bend"),
    path("journal/<int:number>/reroll/", doing(might.reroll, forms.RerollForm), name="reroll"),
    path("journal/<int:number>/bypass/", doing(might.bypass, forms.BypassForm), name="bypass"),
    path("library/", library_page, name="library"),
    path("library/<slug:shelf>/", views.shelve, name="shelve"),
    path("library/<slug:shelf>/<int:row_id>/edit/", views.edit_shelved, name="edit_shelved"),
    path("library/<slug:shelf>/<int:row_id>/delete/", views.unshelve, name="unshelve"),
]

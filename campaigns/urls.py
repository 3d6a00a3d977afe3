from django.urls import path

from campaigns import forms
from campaigns.journal.undo import redo, undo
from campaigns.services import table as members
from campaigns.services import talk
from campaigns.views import accounts, seats, table
from campaigns.web import doing, editing

site = [
    path("", seats.home, name="home"),
    path("setup/<slug:token>/", accounts.setup, name="setup"),
    path("sign-in/", accounts.sign_in, name="sign_in"),
    path("sign-out/", accounts.sign_out, name="sign_out"),
    path("account/", accounts.account, name="account"),
    path("join/<slug:token>/", seats.join, name="join"),
    path("back/<slug:token>/", seats.way_back, name="way_back"),
]

routes = [
    path("", table.campaign, name="campaign"),
    path("live/", table.live, name="live"),
    path("table/", table.table, name="table"),
    path("edit/", editing(members.edit_campaign, forms.CAMPAIGN_FIELDS), name="edit_campaign"),
    path("invitation/", doing(members.set_invitation, forms.InvitationForm), name="invitation"),
    path("members/<int:member_id>/role/", doing(members.set_role, forms.RoleForm), name="role"),
    path("members/<int:member_id>/remove/", doing(members.remove_member), name="remove_member"),
    path("members/<int:member_id>/restore/", doing(members.restore_member), name="restore_member"),
    path("members/<int:member_id>/way-back/", doing(members.offer_way_back), name="offer_way_back"),
    path("note/", doing(talk.write_note, forms.NoteForm), name="note"),
    path("roll/", doing(talk.roll_freely, forms.RollForm), name="roll"),
    path("undo/", doing(undo), name="undo_latest"),
    path("redo/", doing(redo), name="redo_latest"),
    path("journal/<int:number>/undo/", doing(undo), name="undo"),
    path("journal/<int:number>/redo/", doing(redo), name="redo"),
]

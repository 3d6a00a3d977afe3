from django.urls import path

from campaigns import forms
from campaigns.journal.undo import redo, undo
from campaigns.services import endings, talk
from campaigns.services import table as members
from campaigns.views import accounts, admission, seats, table
from campaigns.web import doing, editing

site = [
    path("", seats.home, name="home"),
    path("setup/<slug:token>/", accounts.setup, name="setup"),
    path("sign-in/", accounts.sign_in, name="sign_in"),
    path("sign-out/", accounts.sign_out, name="sign_out"),
    path("account/", accounts.account, name="account"),
    path("account/delete/", accounts.delete_account, name="delete_account"),
    path("sign-up/", admission.sign_up, name="sign_up"),
    path("sign-up/<slug:token>/", admission.invited, name="invited"),
    path("invitations/", admission.invitations, name="invitations"),
    path("invitations/<int:link_id>/revoke/", admission.revoke, name="revoke_invitation"),
    path("reset/<str:token>/", admission.reset, name="reset_password"),
    path("join/<slug:token>/", seats.join, name="join"),
    path("back/<slug:token>/", seats.way_back, name="way_back"),
]

routes = [
    path("live/", table.live, name="live"),
    path("table/", table.table, name="table"),
    path("edit/", editing(members.edit_campaign, forms.CAMPAIGN_FIELDS), name="edit_campaign"),
    path("invitation/", doing(members.set_invitation, forms.InvitationForm), name="invitation"),
    path("members/<int:member_id>/role/", doing(members.set_role, forms.RoleForm), name="role"),
    path("members/<int:member_id>/remove/", doing(members.remove_member), name="remove_member"),
    path("members/<int:member_id>/restore/", doing(members.restore_member), name="restore_member"),
    path("members/<int:member_id>/way-back/", doing(members.offer_way_back), name="offer_way_back"),
    path("view-link/", doing(members.set_view_link, forms.InvitationForm), name="view_link"),
    path("hand-over/", doing(endings.hand_over, forms.HeirForm), name="hand_over_campaign"),
    path("leave/", table.leave, name="leave"),
    path("archive/", doing(endings.set_archived, forms.ArchiveForm), name="archive"),
    path("delete/", table.deleting, name="deleting_campaign"),
    path("delete/confirm/", table.delete, name="delete_campaign"),
    path("note/", doing(talk.write_note, forms.NoteForm), name="note"),
    path("roll/", doing(talk.roll_freely, forms.RollForm), name="roll"),
    path("undo/", doing(undo), name="undo_latest"),
    path("redo/", doing(redo), name="redo_latest"),
    path("journal/<int:number>/undo/", doing(undo), name="undo"),
    path("journal/<int:number>/redo/", doing(redo), name="redo"),
]

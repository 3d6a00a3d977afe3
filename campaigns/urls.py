from django.urls import path

from campaigns.views import accounts, journal, seats, table

site = [
    path("", seats.home, name="home"),
    path("setup/<slug:token>/", accounts.setup, name="setup"),
    path("sign-in/", accounts.sign_in, name="sign_in"),
    path("sign-out/", accounts.sign_out, name="sign_out"),
    path("account/", accounts.account, name="account"),
    path("join/<slug:token>/", seats.join, name="join"),
    path("back/<slug:token>/", seats.way_back, name="way_back"),
]

in_campaign = [
    path("", table.campaign, name="campaign"),
    path("live/", table.live, name="live"),
    path("table/", table.table, name="table"),
    path("edit/", table.edit, name="edit_campaign"),
    path("invitation/", table.invitation, name="invitation"),
    path("members/<int:member_id>/role/", table.role, name="role"),
    path("members/<int:member_id>/remove/", table.remove, name="remove_member"),
    path("members/<int:member_id>/restore/", table.restore, name="restore_member"),
    path("members/<int:member_id>/way-back/", table.offer_way_back, name="offer_way_back"),
    path("note/", journal.note, name="note"),
    path("roll/", journal.roll, name="roll"),
    path("undo/", journal.undo, name="undo_latest"),
    path("redo/", journal.redo, name="redo_latest"),
    path("journal/<int:number>/undo/", journal.undo, name="undo"),
    path("journal/<int:number>/redo/", journal.redo, name="redo"),
]

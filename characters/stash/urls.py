from django.urls import path

from campaigns.web import doing, editing, to_page
from characters.forms import CountForm
from characters.stash import carriers, forms, loot, plans, trade, transfers, views
from characters.views import coins

TO_STASH = to_page("stash")

routes = [
    path("stash/", views.stash, name="stash"),
    path("carriers/", doing(carriers.add_carrier, forms.CarrierForm), name="add_carrier"),
    path("carriers/<int:carrier_id>/add/", doing(carriers.stow, forms.StowForm), name="stow"),
    path("carriers/<int:carrier_id>/coins/", coins, name="carrier_coins"),
    path(
        "carriers/<int:carrier_id>/edit/",
        editing(carriers.edit_carrier, forms.CARRIER_FIELDS),
        name="edit_carrier",
    ),
    path("carriers/<int:carrier_id>/delete/", doing(carriers.abandon), name="abandon"),
    path("transfer/", doing(transfers.transfer, forms.TransferForm), name="transfer"),
    path("buy/", doing(trade.buy, forms.BuyForm), name="buy"),
    path("items/<int:item_id>/sell/", doing(trade.sell, CountForm), name="sell"),
    path("hoard/", doing(carriers.enter_hoard, forms.HoardForm), name="hoard"),
    path(
        "loot/shares/", views.preview, {"deed": "share", "plan": plans.plan_shares}, name="shares"
    ),
    path(
        "loot/packing/", views.preview, {"deed": "pack", "plan": plans.plan_packing}, name="packing"
    ),
    path("loot/share/", doing(loot.share_out, forms.SourceForm, then=TO_STASH), name="share_out"),
    path("loot/pack/", doing(loot.pack_it, forms.SourceForm, then=TO_STASH), name="pack_it"),
]

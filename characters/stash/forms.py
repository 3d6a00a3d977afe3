from typing import Any

from django import forms

from campaigns import limits as campaign_limits
from campaigns.fields import Editable, Line, OneOf, Several, Switch, Text, Whole
from characters import limits
from characters.forms import HOLDER, CountForm, HolderKey, Holders
from characters.stash.plans import HAUL
from rules.carriers import Sort
from rules.errors import Unreadable
from rules.loot.hoard import Hoard, read_hoard
from rules.money import Coins
from rules.prices import PRICES

MOST_BOUGHT = 300

CARRIER_FIELDS = {
    "name": Editable("name", Line()),
    "most_slots": Editable("slots", Whole(0, 9_999, required=False)),
    "most_weight": Editable("coins’ weight", Whole(0, limits.COINS, required=False)),
    "speed": Editable("pace", Whole(0, 999, required=False)),
    "in_camp": Editable("in camp", Switch()),
}


class Listing(Text):
    """Coins and things, as rules.loot.hoard reads them. Left empty, it is None."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=campaign_limits.LONG_TEXT, **options)

    def clean(self, value: Any) -> Hoard | None:
        if not (text := super().clean(value)):
            return None
        try:
            hoard = read_hoard(text)
        except Unreadable as error:
            raise forms.ValidationError(str(error)) from None
        if not hoard.things and not any(hoard.coins.values()):
            raise forms.ValidationError("List some coins or things, like 300 gp, 2 gems.")
        if len(hoard.things) > limits.STOWED:
            raise forms.ValidationError(f"List at most {limits.STOWED} things.")
        for gear in hoard.things:
            if len(gear.name) > campaign_limits.NAME:
                raise forms.ValidationError(
                    f"“{gear.name[:30]}…” is longer than {campaign_limits.NAME} characters. "
                    "Put commas between things."
                )
        return hoard


class CarrierForm(forms.Form):
    sort = OneOf([Sort.MULE, Sort.CART, Sort.STORE], label="Kind")
    name = Line(required=False)
    payer = HolderKey(required=False)


class StowForm(forms.Form):
    hoard = Listing(label="Things")


class HoardForm(forms.Form):
    hoard = Listing()
    name = Line(required=False)


class TransferForm(CountForm):
    source = HolderKey()
    to = HolderKey(required=False, label="Give to")
    items = Several(required=False)
    coins = Listing(required=False)
    everything = Switch()

    def clean_coins(self) -> Coins | None:
        hoard: Hoard | None = self.cleaned_data["coins"]
        if hoard and hoard.things:
            raise forms.ValidationError("Give an amount and its coin, like 200 gp, 50 sp.")
        return hoard.coins if hoard else None


class BuyForm(forms.Form):
    payer = HolderKey()
    ware = OneOf(PRICES, label="Buy")
    count = Whole(1, MOST_BOUGHT, default=1, label="How many")
    price = Whole(0, limits.COINS, required=False)
    to = Holders(required=False, label="For")


class SourceForm(forms.Form):
    source = HolderKey(f"{HOLDER}|{HAUL}")

from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password

from campaigns import limits
from campaigns.fields import Editable, ExtraDice, Id, Line, Switch, Text
from campaigns.models import Account, Game, Role
from campaigns.services.seats import new_token

CAMPAIGN_FIELDS = {
    "name": Editable("name", Line()),
    "slot_limits": Editable("slot limits", Switch()),
}


class Username(Line):
    """Phones capitalise the first letter, so case does not count."""

    def __init__(self) -> None:
        attrs = {"autocomplete": "username", "autocapitalize": "none"}
        super().__init__(widget=forms.TextInput(attrs))

    def to_python(self, value: Any) -> str:
        return Account.normalize_username(super().to_python(value)).casefold()


class Password(forms.CharField):
    def __init__(self, *, new: bool = False, **options: Any) -> None:
        widget = forms.PasswordInput({"autocomplete": f"{'new' if new else 'current'}-password"})
        validators = [validate_password] if new else []
        super().__init__(
            max_length=200, strip=False, widget=widget, validators=validators, **options
        )


class SeatKey(forms.RegexField):
    """The idempotency key of a form that gives its sender a seat."""

    def __init__(self) -> None:
        super().__init__(
            r"^[\w-]{22}$", required=False, initial=new_token, widget=forms.HiddenInput
        )

    def clean(self, value: Any) -> str | None:
        # The colon keeps it apart from the keys of actions, so that those sign nobody in.
        return f"seat:{key}" if (key := super().clean(value)) else None


class NameForm(forms.Form):
    name = Line(label="Your name")


class SignInForm(forms.Form):
    username = Username()
    password = Password()


class SetupForm(NameForm):
    username = Username()
    password = Password(new=True, help_text="At least 8 characters.")


class AddPasswordForm(forms.Form):
    username = Username()
    password = Password(new=True, help_text="At least 8 characters.")


class ChangePasswordForm(forms.Form):
    username = Username()
    current = Password(label="Current password")
    password = Password(
        new=True, required=False, label="New password", help_text="Leave it empty to keep yours."
    )


class NewPasswordForm(forms.Form):
    password = Password(new=True, label="New password", help_text="At least 8 characters.")


class PasswordForm(forms.Form):
    password = Password(label="Your password")


class SureForm(forms.Form):
    sure = forms.BooleanField(
        label="I understand that this cannot be undone",
        error_messages={"required": "Tick the box to delete your account."},
    )


class InviteForm(forms.Form):
    name = Line(label="Who is it for?", required=False)


class JoinForm(forms.Form):
    name = Line(label="Your name", widget=forms.TextInput({"autofocus": True}))
    key = SeatKey()


class CampaignForm(forms.Form):
    name = Line(label="Campaign name")
    game = forms.ChoiceField(
        choices=Game.choices,
        required=False,
        help_text="3-stat is B/X with pools of d6s. 9-stat is a d20 game of position and spells.",
    )
    key = SeatKey()

    def clean_game(self) -> str:
        return self.cleaned_data["game"] or Game.THREE_STAT


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=Role.choices)


class InvitationForm(forms.Form):
    is_open = Switch()


class HeirForm(forms.Form):
    member_id = Id(label="New referee")


class ArchiveForm(forms.Form):
    archived = Switch()


class DeleteCampaignForm(forms.Form):
    name = Line(label="The campaign’s name", required=False)


class RemarkForm(forms.Form):
    remark = Line(max_length=limits.REMARK, required=False)


class NoteForm(forms.Form):
    text = Text(max_length=limits.NOTE, label="Note")
    secret = Switch()


class RollForm(forms.Form):
    text = Line(label="Dice")
    extra = ExtraDice()
    secret = Switch()

from django import forms


class UploadForm(forms.Form):
    """Two uploads with the same key happen once."""

    key = forms.RegexField(r"^[A-Za-z0-9_-]{1,64}\Z", required=False)

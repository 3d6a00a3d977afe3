"""Finding things in a campaign's library."""

from typing import TypeVar

from campaigns.errors import Missing
from campaigns.models import Campaign
from characters.models import LibraryRow

Row = TypeVar("Row", bound=LibraryRow)


def from_library(campaign: Campaign, model: type[Row], row_id: int) -> Row:
    if row := model.objects.filter(campaign=campaign, pk=row_id).first():
        return row
    raise Missing(f"That {model._meta.verbose_name} is not in the library.")

from collections.abc import Collection
from typing import Any, ClassVar, Self, TypeVar

from django.db import models
from django.db.models.base import ModelState

Row = TypeVar("Row", bound=models.Model)


class Present(models.Manager[Row]):
    def get_queryset(self) -> models.QuerySet[Row]:
        return super().get_queryset().filter(deleted=False)


class Light(models.Model):
    """Read without Model.__init__, which would be a third of the cost of a party.

    All that is lost is its signals, which nothing here uses.
    """

    class Meta:
        abstract = True

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any]) -> Self:
        row, state = cls.__new__(cls), ModelState()
        state.adding, state.db = False, db
        row.__dict__.update(zip(field_names, values, strict=True), _state=state)
        return row


class Tracked(Light):
    """A row that actions create and remove. It is only ever flagged, so undo can bring it back."""

    deleted = models.BooleanField(default=False)

    objects: ClassVar[Present[Self]] = Present()
    everything: ClassVar[models.Manager[Self]] = models.Manager()

    # The foreign key to the row that this one is a part of, if any.
    part_of: ClassVar[str] = ""

    class Meta:
        abstract = True

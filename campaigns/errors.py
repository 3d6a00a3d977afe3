"""Reasons not to do what was asked. Each message is fit to show to whoever asked."""


class Refusal(Exception):
    status = 422


class Forbidden(Refusal):
    status = 403


class Missing(Refusal):
    status = 404


class Conflict(Refusal):
    status = 409


class Blocked(Conflict):
    """A later entry, which whoever asked may read, stands in the way."""

    def __init__(self, why: str, *, number: int) -> None:
        super().__init__(why)
        self.number = number


class TooMany(Refusal):
    status = 429


class Objection(Refusal):
    """The rules are against it, but whoever asked may insist."""

    status = 428


class BothEdited(Conflict):
    """Someone else changed a field while this person was typing in it."""

    def __init__(self, label: str, *, theirs: str, yours: str) -> None:
        super().__init__(f"Someone else changed {label} while you were typing.")
        self.label, self.theirs, self.yours = label, theirs, yours

"""Django's sessions and accounts, read by compiled queries: most requests need both."""

from typing import Any

from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Account
from campaigns.queries import compiled, first


class Accounts(ModelBackend):
    def get_user(self, user_id: int) -> Account | None:
        return first(_account(user_id))


# The class's name salts the signature of every stored session.
class SessionStore(db.SessionStore):
    stored = ""

    def hold(self, data: dict[str, Any]) -> None:
        """Spare it the loading."""
        self._session_cache = dict(data)

    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        session = first(_session(key)) if key.isalnum() else None
        if session is None or session.expire_date <= timezone.now():
            self._session_key = None
            return {}
        self.stored = session.session_data
        data = self.decode(self.stored)
        # Older sessions name Django's own backend, and for a guest the session is the account.
        if BACKEND_SESSION_KEY in data:
            data[BACKEND_SESSION_KEY] = f"{__name__}.{Accounts.__name__}"
        return data


@compiled
def _session(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)


@compiled
def _account(account_id: int) -> QuerySet[Account]:
    return Account.objects.filter(pk=account_id)

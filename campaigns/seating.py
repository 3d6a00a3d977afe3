"""Finding whose seat a request comes from: the first thing that every page and action does."""

from threading import Lock
from typing import Any, NamedTuple

from cachetools import LRUCache
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import BigIntegerField, Exists, QuerySet
from django.db.models.functions import Now
from django.http import HttpRequest

from campaigns.models import Account, Member
from campaigns.queries import compiled, first
from campaigns.sessions import SessionStore

MOST_REMEMBERED = 4000


class _Verdict(NamedTuple):
    """All that Django went by when it last accepted a session."""

    account_id: int
    password: str
    stored: str
    data: dict[str, Any]


_verdicts: LRUCache[str, _Verdict] = LRUCache(MOST_REMEMBERED)
_lock = Lock()


def seat_at(request: HttpRequest, campaign_id: int) -> Member | None:
    """Looked up once a request."""
    if campaign_id > BigIntegerField.MAX_BIGINT:
        return None
    found: dict[int, Member | None] = vars(request).setdefault("seats", {})
    if campaign_id not in found:
        found[campaign_id] = _as_before(request, campaign_id) or _afresh(request, campaign_id)
    return found[campaign_id]


def _as_before(request: HttpRequest, campaign_id: int) -> Member | None:
    """One query in place of three. It finds nothing if the session or the password has changed."""
    key, session = request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""), request.session
    with _lock:
        known = _verdicts.get(key)
    if known is None or session.accessed or not isinstance(session, SessionStore):
        return None
    seat = first(_seat_still(campaign_id, known.account_id, known.password, key, known.stored))
    if seat:
        session.hold(known.data)
    return seat


def _afresh(request: HttpRequest, campaign_id: int) -> Member | None:
    account, session = request.user, request.session
    if not isinstance(account, Account):
        return None
    if isinstance(session, SessionStore) and session.session_key and not session.modified:
        verdict = _Verdict(account.pk, account.password, session.stored, dict(session.items()))
        with _lock:
            _verdicts[session.session_key] = verdict
    return first(_seat(campaign_id, account.pk))


def _seats(campaign_id: int, account_id: int) -> QuerySet[Member]:
    return Member.objects.select_related("campaign").filter(
        campaign=campaign_id, account=account_id
    )


_seat = compiled(_seats)


@compiled
def _seat_still(
    campaign_id: int, account_id: int, password: str, key: str, stored: str
) -> QuerySet[Member]:
    session = Session.objects.filter(session_key=key, session_data=stored, expire_date__gt=Now())
    return _seats(campaign_id, account_id).filter(Exists(session), account__password=password)

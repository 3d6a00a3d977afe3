"""What monitors and people are told when the database cannot be used."""

import logging

from django.db import Error, InterfaceError, InternalError, OperationalError, connection
from django.http import HttpRequest, HttpResponse

from campaigns.live.announce import cut_off
from campaigns.models import Campaign
from retinue.hosting.logs import discreet
from retinue.hosting.middleware import Handler

log = logging.getLogger(__name__)


def probe(get_response: Handler) -> Handler:
    """Not a view, because a monitor asks by bare address and plain HTTP, which views refuse."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path not in ("/healthz", "/healthz/"):
            return get_response(request)
        response = _plain("ok") if _is_healthy() else _unavailable("The database does not answer.")
        response["Cache-Control"] = "no-store"
        return response

    return middleware


def _is_healthy() -> bool:
    if cut_off.is_set():
        return False
    try:
        Campaign.objects.exists()
    except Error as error:
        log.error("The health check failed: %s", error)
        return False
    return True


class Outages:
    """Answers 503, which a browser's outbox meets by sending the same request again.

    Nothing else is safe, since a commit whose answer was lost may have got through.
    """

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # Otherwise each screen that tries to reconnect would wait out the pool's time-out.
        if cut_off.is_set():
            return _unavailable("The server cannot reach its database just now.")
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError | InterfaceError | InternalError):
            return None
        failed = (request.method, discreet(request.path), connection.display_name, error)
        log.error("%s %s failed in %s: %s", *failed)
        verb = "save to" if request.method == "POST" else "read"
        return _unavailable(f"The server cannot {verb} its database just now.")


def _plain(words: str, status: int = 200) -> HttpResponse:
    return HttpResponse(words, status=status, content_type="text/plain; charset=utf-8")


def _unavailable(why: str) -> HttpResponse:
    response = _plain(why, 503)
    response["Retinue-Answer"] = "1"
    response["Retry-After"] = "2"
    # Django would log every 503 as an error of its own, a thousand times over in an outage.
    response._has_been_logged = True  # type: ignore[attr-defined]
    return response

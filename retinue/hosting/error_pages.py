"""Pages for the refusals that would otherwise reach a browser as a line of text, or as nothing."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from retinue.hosting.middleware import Handler

HTML = "text/html; charset=utf-8"


def is_for_a_person(accept: str) -> bool:
    """Only a browser that is going to a page asks for HTML by name. Scripts accept anything."""
    return "text/html" in accept


def error_page(status: int, why: str) -> bytes:
    """Drawn without the request, whose session may be in a database that is down."""
    return render_to_string(f"{status}.html", {"why": why}).encode()


def for_browsers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response, accept = get_response(request), request.headers.get("Accept", "")
        if response.status_code in (405, 503) and is_for_a_person(accept):
            response.content = error_page(response.status_code, response.text)
            response["Content-Type"] = HTML
            response["Content-Length"] = len(response.content)
        return response

    return middleware

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from whitenoise.middleware import WhiteNoiseMiddleware

Handler = Callable[[HttpRequest], HttpResponse]

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


class StaticFiles(WhiteNoiseMiddleware):
    """Our files are small. Read whole, they need no sync iterator under ASGI and can be gzipped."""

    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> HttpResponse:  # type: ignore[override]
        # Gzip weakens the ETag on its way out, and WhiteNoise compares it exactly.
        etag = request.headers.get("If-None-Match")
        headers = request.META | ({"HTTP_IF_NONE_MATCH": etag.removeprefix("W/")} if etag else {})
        found = static_file.get_response(request.method, headers)
        response = HttpResponse(found.file or b"", status=int(found.status))
        del response["Content-Type"]
        for name, value in found.headers:
            response[name] = value
        return response


def page_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        # A page and its live fragment share a URL, and either may hold a referee's secrets.
        response["Cache-Control"] = "no-store"
        return response

    return middleware

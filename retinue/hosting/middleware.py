"""What is done to an answer on its way out."""

import secrets
from collections.abc import Callable
from gzip import GzipFile
from io import BytesIO
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers
from whitenoise.middleware import WhiteNoiseMiddleware

Handler = Callable[[HttpRequest], HttpResponse]

WORTH_COMPRESSING, LIGHTLY = 200, 2

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


class CompressFiles(GZipMiddleware):
    """What compress_pages leaves holds no secret, and so needs no padding."""

    max_random_bytes = 0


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


def compress_pages(get_response: Handler) -> Handler:
    """Lightly, since a page is sent once. GZipMiddleware's level takes a tenth of a page's time."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        accepted = request.headers.get("Accept-Encoding", "")
        if len(response.content) >= WORTH_COMPRESSING and "gzip" in accepted:
            # A name of random length, as Django gives, so that the size tells less (BREACH).
            packed, name = BytesIO(), "a" * secrets.randbelow(GZipMiddleware.max_random_bytes)
            with GzipFile(name, "wb", LIGHTLY, packed, mtime=0) as file:
                file.write(response.content)
            response.content = packed.getvalue()
            response["Content-Length"], response["Content-Encoding"] = packed.tell(), "gzip"
            patch_vary_headers(response, ["Accept-Encoding"])
        return response

    return middleware


def page_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        # A page and its live fragment share a URL, and either may hold a referee's secrets.
        response["Cache-Control"] = "no-store"
        return response

    return middleware

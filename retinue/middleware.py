import re
import secrets
from collections.abc import Callable
from gzip import GzipFile
from io import BytesIO
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers
from whitenoise.middleware import WhiteNoiseMiddleware

from campaigns import limits
from campaigns.live.stream import App, Message, Receive, Scope, Send
from retinue import error_pages
from retinue.exports import limits as file_limits

Handler = Callable[[HttpRequest], HttpResponse]

# The pages whose forms post a file to them, and how large such a request may be.
UPLOADS = {
    r"/import/": file_limits.CAMPAIGN_BYTES + limits.REQUEST_BYTES,
    r"/c/[0-9]+/export/": file_limits.CHARACTER_BYTES + limits.REQUEST_BYTES,
    r"/c/[0-9]+/roster/": limits.REQUEST_BYTES,
}

LONG_PAGE, LIGHTLY = 10_000, 2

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


def compress_pages(get_response: Handler) -> Handler:
    """Lightly, since a page is sent once. GZipMiddleware's level takes a tenth of a page's time."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if len(response.content) > LONG_PAGE and "gzip" in request.headers.get(
            "Accept-Encoding", ""
        ):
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


def within_size(django: App) -> App:
    """Django would spool a body of any size to disk before it refused it."""

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        upload = next((n for path, n in UPLOADS.items() if re.fullmatch(path, scope["path"])), 0)
        most, received = upload or limits.REQUEST_BYTES, 0
        declared = dict(scope["headers"]).get(b"content-length", b"0")
        if upload and declared.isdigit() and int(declared) > most:
            await _show_too_large(django, scope, receive, send)
            return

        async def counting() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= most:
                return message
            await _refuse(scope, send, f"A request may hold at most {most:,} bytes.")
            return {"type": "http.disconnect"}

        await django(scope, counting, send)

    return application


async def _refuse(scope: Scope, send: Send, why: str) -> None:
    kind, body = "text/plain", why.encode()
    if error_pages.is_for_a_person(dict(scope["headers"]).get(b"accept", b"").decode("latin-1")):
        kind, body = error_pages.HTML, error_pages.error_page(413, why)
    headers = [
        (b"content-type", kind.encode()),
        (b"content-security-policy", CONTENT_SECURITY_POLICY.encode()),
        (b"retinue-answer", b"1"),
    ]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": body})


async def _show_too_large(django: App, scope: Scope, receive: Receive, send: Send) -> None:
    """Ask for the form's own page with ?too_large, and let the file go by unread."""
    headers = [
        (name, value) for name, value in scope["headers"] if not name.startswith(b"content-")
    ]
    asking = {**scope, "method": "GET", "query_string": b"too_large", "headers": headers}
    unsent: list[Message] = [{"type": "http.request"}]

    async def bodiless() -> Message:
        if unsent:
            return unsent.pop()
        while (message := await receive())["type"] != "http.disconnect":
            pass
        return message

    await django(asking, bodiless, send)

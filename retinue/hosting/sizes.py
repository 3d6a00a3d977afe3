"""Refusing a request that is too large, before Django has read it."""

import re

from campaigns import limits
from campaigns.live.stream import App, Message, Receive, Scope, Send
from retinue.exports import limits as file_limits
from retinue.hosting import error_pages
from retinue.hosting.middleware import CONTENT_SECURITY_POLICY

# The pages whose forms post a file to them, and how large such a request may be.
UPLOADS = {
    r"/import/": file_limits.CAMPAIGN_BYTES + limits.REQUEST_BYTES,
    r"/c/[0-9]+/export/": file_limits.CHARACTER_BYTES + limits.REQUEST_BYTES,
    r"/c/[0-9]+/roster/": limits.REQUEST_BYTES,
}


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

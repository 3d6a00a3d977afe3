import os

from django.core.asgi import get_asgi_application

from campaigns import limits

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "retinue.settings")
_django = get_asgi_application()

from campaigns.live.stream import Message, Receive, Scope, Send, with_streams  # noqa: E402


async def _within_size(scope: Scope, receive: Receive, send: Send) -> None:
    """Django would spool a body of any size to disk before it refused it."""
    received = 0

    async def counting() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received <= limits.REQUEST_BYTES:
            return message
        why = f"A request may hold at most {limits.REQUEST_BYTES:,} bytes."
        headers = [(b"content-type", b"text/plain"), (b"retinue-answer", b"1")]
        await send({"type": "http.response.start", "status": 413, "headers": headers})
        await send({"type": "http.response.body", "body": why.encode()})
        return {"type": "http.disconnect"}

    await _django(scope, counting, send)


application = with_streams(_within_size)

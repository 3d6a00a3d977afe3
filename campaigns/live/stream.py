"""Server-sent events, with no thread and no database connection held per stream.

A Django view decides who may listen and answers with `first_event`. This wrapper holds that
response open, after Django has finished with the request.
"""

import asyncio
import re
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from django.http import HttpResponse

from campaigns import limits
from campaigns.live.announce import start_listening
from campaigns.live.hub import Screen, hub
from campaigns.models import Campaign

Scope = dict[str, Any]
Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Scope, Receive, Send], Awaitable[None]]

HEARTBEAT_SECONDS = 10
_PATH = re.compile(r"/c/([0-9]{1,18})/live/|/view/([0-9]{1,18})-[\w-]+/live/")
_LISTENER = "Retinue-Listener"
# Open streams by seat or link. Only the event loop touches it, so the count is exact.
_held: Counter[bytes] = Counter()


def event(revision: int) -> bytes:
    return f"data: {revision}\n\n".encode()


def first_event(campaign: Campaign, listener: str, most: int) -> HttpResponse:
    """`listener` names a seat or a link, which may hold `most` streams open."""
    if hub.watching(campaign.pk) > limits.SCREENS:
        why = f"A campaign has at most {limits.SCREENS} open screens."
        return HttpResponse(why, content_type="text/plain", status=429)
    headers = {_LISTENER: f"{most} {listener}"}
    return HttpResponse(event(campaign.revision), content_type="text/event-stream", headers=headers)


def with_streams(django: App) -> App:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await _lifespan(receive, send)
        elif scope.get("method") == "GET" and (path := _PATH.fullmatch(scope["path"])):
            # Watch first: an action that commits while Django authorises must not be missed.
            with hub.watch(int(path[1] or path[2])) as screen:
                await _open(django, screen, scope, receive, send)
        else:
            await django(scope, receive, send)

    return application


async def _lifespan(receive: Receive, send: Send) -> None:
    await receive()
    stop = start_listening()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    stop.set()
    await send({"type": "lifespan.shutdown.complete"})


async def _open(django: App, screen: Screen, scope: Scope, receive: Receive, send: Send) -> None:
    response: list[Message] = []

    async def hold(message: Message) -> None:
        response.append(message)

    await django(scope, receive, hold)
    if not response or response[0]["status"] != 200:
        for message in response:
            await send(message)
        return
    start, first = response
    ours = _LISTENER.lower().encode()
    headers = [
        pair for pair in start["headers"] if pair[0].lower() not in (b"content-length", ours)
    ]
    most, listener = next(v for name, v in start["headers"] if name.lower() == ours).split(b" ", 1)
    if _held[listener] >= int(most):
        await _turn_away(send, f"One seat or link has at most {int(most)} open screens.")
        return
    screen.revision = max(screen.revision, int(first["body"].removeprefix(b"data:")))
    hang_up = asyncio.ensure_future(receive())
    hang_up.add_done_callback(lambda _: screen.tell(close=True))
    _held[listener] += 1
    try:
        await send({**start, "headers": headers})
        await _stream(screen, send)
    finally:
        hang_up.cancel()
        _held[listener] -= 1
        if not _held[listener]:
            del _held[listener]


async def _turn_away(send: Send, why: str) -> None:
    headers = [(b"content-type", b"text/plain"), (b"cache-control", b"no-store")]
    await send({"type": "http.response.start", "status": 429, "headers": headers})
    await send({"type": "http.response.body", "body": why.encode()})


async def _stream(screen: Screen, send: Send) -> None:
    while not screen.closed:
        screen.news.clear()
        await send(
            {"type": "http.response.body", "body": event(screen.revision), "more_body": True}
        )
        with suppress(TimeoutError):
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                await screen.news.wait()
    await send({"type": "http.response.body"})

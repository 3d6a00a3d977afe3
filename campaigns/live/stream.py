"""Server-sent events, with no thread and no database connection held per stream.

Django's `live` view decides who may listen and gives the first event. This wrapper holds that
response open, after Django has finished with the request.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from campaigns.live.announce import start_listening
from campaigns.live.hub import Screen, hub

Scope = dict[str, Any]
Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Scope, Receive, Send], Awaitable[None]]

HEARTBEAT_SECONDS = 10
_PATH = re.compile(r"/c/([0-9]{1,18})/live/")


def event(revision: int) -> bytes:
    return f"data: {revision}\n\n".encode()


def with_streams(django: App) -> App:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await _lifespan(receive, send)
        elif scope.get("method") == "GET" and (path := _PATH.fullmatch(scope["path"])):
            # Watch first: an action that commits while Django authorises must not be missed.
            with hub.watch(int(path[1])) as screen:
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
    headers = [pair for pair in start["headers"] if pair[0].lower() != b"content-length"]
    await send({**start, "headers": headers})
    screen.revision = max(screen.revision, int(first["body"].removeprefix(b"data:")))
    hang_up = asyncio.ensure_future(receive())
    hang_up.add_done_callback(lambda _: screen.tell(close=True))
    try:
        await _stream(screen, send)
    finally:
        hang_up.cancel()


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

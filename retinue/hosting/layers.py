"""What a request passes through before Django has it."""

import asyncio
import logging
import signal
import threading
from collections.abc import Callable
from functools import partial
from time import perf_counter
from types import FrameType
from typing import Any, cast

from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from campaigns.live.hub import hub
from campaigns.live.stream import App, Message, Receive, Scope, Send
from retinue.hosting.logs import discreet

log = logging.getLogger(__name__)


def behind(proxies: list[str], app: App, *, expected: bool) -> App:
    """Take a proxy's word for who is asking, and say once if one seems to be set up wrongly."""
    trusting = ProxyHeadersMiddleware(cast(Any, app), proxies)
    warned = not expected

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        nonlocal warned
        if client := scope.get("client"):
            # A socket that takes both kinds of address gives IPv4 ones in IPv6's form.
            scope["client"] = (peer := client[0].removeprefix("::ffff:"), client[1])
            if not warned and (why := _amiss(scope, peer, peer in trusting.trusted_hosts)):
                warned = True
                log.warning(why)
        await cast(App, trusting)(scope, receive, send)

    return application


def _amiss(scope: Scope, peer: str, trusted: bool) -> str | None:
    sent = {name for name, _ in scope["headers"]} & {b"x-forwarded-for", b"x-forwarded-proto"}
    if sent and not trusted:
        return (
            f"Ignoring X-Forwarded headers from {peer}. If it is your proxy, set RETINUE_PROXIES."
        )
    if len(sent) == 1:
        return f"The proxy at {peer} should send both X-Forwarded-For and X-Forwarded-Proto."
    return None


def logged(app: App) -> App:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        began = perf_counter()

        async def noting(message: Message) -> None:
            if message["type"] == "http.response.start":
                who = ascii((scope.get("client") or "-")[0])[1:-1]
                asked = f"{who} {scope['method']} {discreet(scope['path'])}"
                log.info("%s %d %.0f ms", asked, message["status"], 1000 * (perf_counter() - began))
            await send(message)

        await app(scope, receive, noting)

    return application


def ending_streams(app: App) -> App:
    """A stopping server waits for open responses, and a stream never ends by itself.

    ASGI tells of a shutdown only after that wait, so we listen for the server's own signals.
    """

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" and threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                if callable(theirs := signal.getsignal(number)):
                    signal.signal(number, partial(_stop, asyncio.get_running_loop(), theirs))
        await app(scope, receive, send)

    return application


def _stop(
    loop: asyncio.AbstractEventLoop,
    theirs: Callable[[int, FrameType | None], object],
    number: int,
    frame: FrameType | None,
) -> None:
    if not loop.is_closed():
        loop.call_soon_threadsafe(hub.stop)  # not here: the signal may have come inside its lock
    theirs(number, frame)

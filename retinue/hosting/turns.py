"""The queues in which requests wait for a thread."""

import asyncio
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from time import monotonic

from campaigns.live.stream import App, Message, Receive, Scope, Send
from retinue.hosting.environment import POOL

READERS = 4
WRITERS = POOL - READERS
# Longer than a page takes. After it, the next request starts beside the slow one.
HEAD_START = 0.04
# Odds follow the page that shows them, so pages that come this much later still go first.
ODDS_WAIT = 0.5

GiveWay = Callable[[], None]


class Queue:
    """Threads share one interpreter, so requests finish sooner one by one than side by side."""

    def __init__(self, threads: int, head_start: float) -> None:
        self._free, self._head_start = threads, head_start
        self._waiting: list[tuple[float, int, asyncio.Future[GiveWay]]] = []
        self._tickets = count()
        self._ahead: asyncio.TimerHandle | None = None

    def join(self, patience: float = 0) -> asyncio.Future[GiveWay]:
        """Cancel the turn to leave the queue. Once it has come, call its result to end it."""
        turn: asyncio.Future[GiveWay] = asyncio.get_running_loop().create_future()
        heappush(self._waiting, (monotonic() + patience, next(self._tickets), turn))
        self._admit()
        return turn

    def _admit(self) -> None:
        while self._free and not self._ahead and self._waiting:
            if not (turn := heappop(self._waiting)[-1]).cancelled():
                turn.set_result(self._begin())

    def _begin(self) -> GiveWay:
        def be_overtaken() -> None:
            if self._ahead is timer:
                self._ahead = None
            self._admit()

        def give_way() -> None:
            timer.cancel()
            self._free += 1
            be_overtaken()

        self._free -= 1
        timer = self._ahead = asyncio.get_running_loop().call_later(self._head_start, be_overtaken)
        return give_way


def in_turn(app: App, head_start: float = HEAD_START) -> App:
    """A turn runs from a request's last byte to its answer's first: no slow client holds one."""
    # Actions queue apart, so that a server behind with its pages still saves at once.
    reading, writing = Queue(READERS, head_start), Queue(WRITERS, 0)

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        queue = writing if scope["method"] == "POST" else reading
        turns: list[asyncio.Future[GiveWay]] = []

        async def wait() -> Message:
            message = await receive()
            if message["type"] != "http.request" or message.get("more_body"):
                return message
            turns.append(turn := queue.join(ODDS_WAIT if scope["path"].endswith("/odds/") else 0))
            return message if await _comes(turn, receive) else {"type": "http.disconnect"}

        def leave() -> None:
            if turns and not (turn := turns.pop()).cancel():
                turn.result()()

        async def answer(message: Message) -> None:
            leave()
            await send(message)

        try:
            await app(scope, wait, answer)
        finally:
            leave()

    return application


async def _comes(turn: asyncio.Future[GiveWay], receive: Receive) -> bool:
    """Unless the client hangs up first. A server that is behind must not work for nobody."""
    if not turn.done():
        hang_up = asyncio.ensure_future(receive())
        try:
            await asyncio.wait((turn, hang_up), return_when=asyncio.FIRST_COMPLETED)
        finally:
            hang_up.cancel()
    return turn.done()

"""The open screens of this process, by campaign."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Lock


class Screen:
    """Holds only the newest revision, so a screen that stops reading costs no more memory."""

    def __init__(self) -> None:
        self.revision = 0
        self.closed = False
        self.news = asyncio.Event()
        self._loop = asyncio.get_running_loop()

    def tell(self, revision: int = 0, *, close: bool = False) -> None:
        """Safe from any thread."""
        with suppress(RuntimeError):  # the loop has already stopped
            self._loop.call_soon_threadsafe(self._hear, revision, close)

    def _hear(self, revision: int, close: bool) -> None:
        self.revision = max(self.revision, revision)
        self.closed |= close
        self.news.set()


class Hub:
    def __init__(self) -> None:
        self._screens: dict[int, set[Screen]] = {}
        self._lock = Lock()
        self._stopping = False

    @contextmanager
    def watch(self, campaign: int) -> Iterator[Screen]:
        screen = Screen()
        screen.closed = self._stopping
        with self._lock:
            self._screens.setdefault(campaign, set()).add(screen)
        try:
            yield screen
        finally:
            with self._lock:
                self._screens[campaign].discard(screen)
                if not self._screens[campaign]:
                    del self._screens[campaign]

    def watching(self, campaign: int) -> int:
        return len(self._screens.get(campaign, ()))

    def publish(self, campaign: int, revision: int, *, unseats: bool = False) -> None:
        """When someone loses their seat every stream ends, and only members can open another."""
        with self._lock:
            screens = list(self._screens.get(campaign, ()))
        for screen in screens:
            screen.tell(revision, close=unseats)

    def close_all(self) -> None:
        with self._lock:
            screens = [screen for screens in self._screens.values() for screen in screens]
        for screen in screens:
            screen.tell(close=True)

    def stop(self) -> None:
        """End every stream, and any that opens in the server's last moments."""
        self._stopping = True
        self.close_all()


hub = Hub()

import asyncio

from retinue.hosting.turns import READERS, in_turn


class Site:
    """Requests begin in turn, and end when they are told to."""

    def __init__(self, head_start):
        self.begun, self.ends, self.asked = [], asyncio.Semaphore(0), []
        self.app = in_turn(self.django, head_start)

    async def django(self, scope, receive, send):
        if (await receive())["type"] == "http.request":
            self.begun.append(scope["path"])
            await self.ends.acquire()

    def ask(self, path, method="GET", *, stays=True):
        unsent = [{"type": "http.request"}]

        async def receive():
            if unsent:
                return unsent.pop()
            if stays:
                await asyncio.Event().wait()
            return {"type": "http.disconnect"}

        scope = {"method": method, "path": path}
        self.asked.append(asyncio.create_task(self.app(scope, receive, None)))
        return self.asked[-1]

    async def has_begun(self, count):
        async with asyncio.timeout(30):
            while len(self.begun) < count:
                await asyncio.sleep(0)

    async def finish(self):
        for _ in self.asked:
            self.ends.release()
        await asyncio.gather(*self.asked)


def test_pages_go_one_by_one_before_odds_and_none_for_a_client_that_has_left(monkeypatch):
    monkeypatch.setattr("retinue.hosting.turns.ODDS_WAIT", 600)

    async def play():
        site = Site(head_start=600)
        for path in ("first", "/c/1/odds/", "second"):
            site.ask(path)
        site.ask("action", "POST")
        await site.ask("gone", stays=False)
        assert site.begun == ["first", "action"]
        await site.finish()
        assert site.begun[2:] == ["second", "/c/1/odds/"]

    asyncio.run(play())


def test_odds_that_have_waited_long_enough_keep_their_place(monkeypatch):
    monkeypatch.setattr("retinue.hosting.turns.ODDS_WAIT", 0.01)

    async def play():
        site = Site(head_start=600)
        site.ask("first")
        site.ask("/c/1/odds/")
        await site.has_begun(1)
        await asyncio.sleep(0.05)
        site.ask("later")
        await site.finish()
        assert site.begun == ["first", "/c/1/odds/", "later"]

    asyncio.run(play())


def test_slow_pages_are_overtaken_until_the_threads_run_out():
    async def play():
        site = Site(head_start=0.001)
        for number in range(READERS + 1):
            site.ask(f"slow {number}")
        await site.has_begun(READERS)
        await asyncio.sleep(0.05)
        assert len(site.begun) == READERS
        await site.finish()
        assert len(site.begun) == READERS + 1

    asyncio.run(play())

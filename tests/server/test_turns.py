import asyncio

from retinue.hosting.layers import READERS, in_turn


def test_pages_wait_their_turn_but_not_actions_nor_for_a_client_that_has_left():
    async def play():
        begun, finish, leave = [], asyncio.Event(), asyncio.Event()

        async def django(scope, receive, send):
            if (await receive())["type"] == "http.request":
                begun.append(scope["path"])
                await finish.wait()

        async def ask(method, path):
            unsent = [{"type": "http.request"}]

            async def receive():
                if unsent:
                    return unsent.pop()
                await (leave if path == "leaves" else asyncio.Event()).wait()
                return {"type": "http.disconnect"}

            await site({"method": method, "path": path}, receive, None)

        site = in_turn(django)
        pages = [asyncio.create_task(ask("GET", "page")) for _ in range(READERS + 1)]
        action = asyncio.create_task(ask("POST", "action"))
        leave.set()
        await asyncio.create_task(ask("GET", "leaves"))
        assert begun == READERS * ["page"] + ["action"]
        finish.set()
        await asyncio.gather(*pages, action)
        assert begun[READERS + 1 :] == ["page"]

    asyncio.run(play())

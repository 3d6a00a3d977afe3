"""Holding, failing and answering a page's requests."""

from tests.running import eventually

PROBE = "/healthz?intercepted"
IS_INTERCEPTED = f"""fetch("{PROBE}", {{signal: AbortSignal.timeout(5000)}})
    .then((answer) => answer.status === 204, () => false)"""


def intercept(page, address, handle, times=None):
    """Use this for `page.route`, which can return before Chromium has begun to intercept.

    Chromium can also lose a request while it stops intercepting, so the probe's route stays.
    """
    page.route(lambda url: url.endswith(PROBE), lambda route: route.fulfill(status=204))
    eventually(lambda: page.evaluate(IS_INTERCEPTED))
    page.route(address, handle, times=times)


class Held:
    """The page's next request to this address, which waits until the test lets it go."""

    def __init__(self, page, address):
        self.page, self.routes = page, []
        intercept(page, address, lambda route: self.routes.append(route), times=1)

    def arrival(self):
        # Playwright hears of a request only while the test is calling it.
        return eventually(lambda: self.page.wait_for_timeout(10) or self.routes)[0]

    def let_go(self):
        self.arrival().continue_()

"""bin/bench runs every benchmark, or the one that is named, with that one's options."""

import sys
from collections.abc import Callable, Sequence

from bench import browser, forecast, load, speed

WITH_OPTIONS: dict[str, Callable[[Sequence[str]], int]] = {"speed": speed.main, "load": load.main}
PLAIN: dict[str, Callable[[], int]] = {"browser": browser.main, "forecast": forecast.main}
ORDER = ("speed", "browser", "forecast", "load")


def run(name: str, options: Sequence[str]) -> int:
    print(f"\n== {name}", flush=True)
    return PLAIN[name]() if name in PLAIN else WITH_OPTIONS[name](options)


def main(arguments: Sequence[str]) -> int:
    """Returns 1 if a target is missed."""
    if not arguments:
        return max([run(name, ()) for name in ORDER if name != "load" or sys.platform == "linux"])
    name, *options = arguments
    if name in WITH_OPTIONS or (name in PLAIN and not options):
        return run(name, options)
    print(f"usage: bin/bench [{' | '.join(ORDER)}]\n\nspeed and load take options: add --help.")
    return 0 if name in ("-h", "--help") else 2


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))

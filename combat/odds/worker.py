"""A process that plays one job's fights and ends. It reads and writes a pickle."""

import os
import pickle
import signal
import sys
from typing import Any, NamedTuple

from rules.forecast.fight import Fight
from rules.forecast.outlook import Forecast
from rules.odds.chances import OutOfReach

# For each fight, its forecasts by the number standing; or, in words, why there are none.
Result = list[dict[int, Forecast]] | str
NICENESS = 10


class Job(NamedTuple):
    """With a `group`, it is scaled. Without, each fight has one forecast."""

    fights: tuple[Fight[Any], ...]
    group: str = ""


def play(job: Job) -> Result:
    from rules.forecast.run import forecast, scale  # the server imports this file, but not NumPy

    try:
        if job.group:
            return [scale(fight, job.group) for fight in job.fights]
        return [{sum(g.standing for g in fight.groups): forecast(fight)} for fight in job.fights]
    except OutOfReach as why:
        return str(why)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        os.nice(NICENESS)
    pickle.dump(play(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)

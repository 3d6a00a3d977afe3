"""Pages and actions on a real server, each against the signed-in /account/ page.

The jobs take turns, so whatever else the machine does falls on all of them and on the floor alike.
"""

import asyncio
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from bench import servers
from bench.fill import Shape, fill
from bench.screens import Screen
from bench.timing import machine, percentile, verdict

GAMES = {"three_stat": "3-stat", "nine_stat": "9-stat"}
FOES = (("goblins", 14, 1), ("orcs", 10, 2), ("ogres", 6, 4))
PARTY, FIGHT = "party page, 30 characters", "encounter page, 24 against 30"
ATTACK, VOLLEY = "one attack", "a volley of 24"
TIMES_THE_FLOOR = {PARTY: 3, FIGHT: 5, ATTACK: 6, VOLLEY: 10}
SHORT, LONG, LONG_MAY_COST = 100, 100_000, 1.2
WARM_UP = 5
FLOOR = ("floor",)

Times = dict[tuple[object, ...], list[float]]


def shapes(game: str, long: int) -> dict[tuple[int, int], Shape]:
    """By party and length of journal."""
    sizes = [(30, SHORT), (24, SHORT), (30, long), (24, long), (300, SHORT), (240, SHORT)]
    return {(party, entries): Shape(party, FOES, game, 4, entries) for party, entries in sizes}


async def play(referee: Screen, made: dict[str, Any]) -> dict[str, float]:
    """Each page follows an action, so nothing read for the last one serves again.

    Each attack is undone, untimed, so that the next meets the same fight.
    """

    async def page(path: str) -> float:
        await referee.act("roll/", {"text": "1d6"})
        began = perf_counter()
        await referee.load(made["here"] + path)
        return perf_counter() - began

    async def attack(who: list[str]) -> float:
        fields = {"who": " ".join(who), "whom": " ".join(made["groups"]), "anyway": "1"}
        began = perf_counter()
        await referee.act("attack/", fields)
        took = perf_counter() - began
        await referee.act("undo/", {})
        return took

    if len(made["party"]) in (30, 300):
        return {PARTY: await page("party/")}
    return {
        FIGHT: await page("encounter/"),
        ATTACK: await attack(made["party"][:1]),
        VOLLEY: await attack(made["party"]),
    }


async def measure(port: int, tables: dict[tuple[int, int], Any], rounds: int) -> Times:
    times: Times = defaultdict(list)
    referees = {
        size: Screen(port, made["here"], "", made["sessions"][0], [])
        for size, made in tables.items()
    }
    for turn in range(WARM_UP + rounds):
        if turn == WARM_UP:
            times.clear()
        for (party, entries), referee in referees.items():
            began = perf_counter()
            await referee.load("/account/")
            times[FLOOR].append(perf_counter() - began)
            if party <= 30 or not turn % WARM_UP:
                for job, took in (await play(referee, tables[party, entries])).items():
                    times[job, party > 30, entries].append(took)
    for referee in referees.values():
        referee.close()
    return times


def report(times: Times, long: int) -> bool:
    def figures(samples: list[float]) -> str:
        return f"median {1000 * median(samples):.1f} ms, p95 {1000 * percentile(samples, 95):.1f}"

    def hold(target: str, samples: list[float], base: list[float], most: float) -> bool:
        ratio = median(samples) / median(base)
        return verdict(target, f"{ratio:.2f} × ({figures(samples)})", ratio <= most)

    print(f"  floor: {figures(times[FLOOR])}")
    met = []
    for job, most in TIMES_THE_FLOOR.items():
        usual = times[job, False, SHORT]
        met += [
            hold(f"{job}, {most} × floor", usual, times[FLOOR], most),
            hold(
                f"  {long:,} entries, {LONG_MAY_COST} × that",
                times[job, False, long],
                usual,
                LONG_MAY_COST,
            ),
            hold("  ten times the party, 10 × that", times[job, True, SHORT], usual, 10),
        ]
    return all(met)


def main(arguments: Sequence[str] = ()) -> int:
    """Prints its figures, and returns 1 if a target is missed."""
    parser = ArgumentParser(prog="bin/bench speed", description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="in place of SQLite")
    parser.add_argument("--game", choices=GAMES, help="only this one")
    parser.add_argument("--rounds", type=int, default=60, help="timings of each job; 60")
    parser.add_argument("--entries", type=int, default=LONG, help=f"in a long journal; {LONG}")
    given = parser.parse_args(arguments)
    if not 1 <= given.rounds <= 400 or not SHORT < given.entries <= 10 * LONG:
        parser.error(f"--rounds takes 1 to 400, and --entries {SHORT + 1} to {10 * LONG}")
    print(machine(), flush=True)
    met = []
    with ExitStack() as stack:
        database = stack.enter_context(servers.postgres()).url if given.postgres else ""
        env = servers.environment(Path(stack.enter_context(TemporaryDirectory())), database)
        served = stack.enter_context(servers.server(env, "serve"))
        for game in [given.game] if given.game else GAMES:
            print(f"{GAMES[game]}, on {'PostgreSQL' if database else 'SQLite'}", flush=True)
            wanted = shapes(game, given.entries)
            tables = dict(zip(wanted, fill(env, list(wanted.values())), strict=True))
            times = asyncio.run(measure(served.port, tables, given.rounds))
            met.append(report(times, given.entries))
    return 0 if all(met) else 1

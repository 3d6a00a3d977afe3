"""A volley's way along its line of targets, given what each blow can do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from rules.odds.arrays import Flags, Floats, Ints, margin_of_mean, suffer_all, summed

SAMPLES = 2000
MOST_MOVES = 1_000_000
# Added to a chance near 1, less than this changes no float.
_NEGLIGIBLE = 1e-17


@dataclass(frozen=True)
class VolleyOdds:
    """`damage` is the mean that the targets lose, with none counted past a fall.

    `falls` is the mean number who fall, and `each` their chances by key. Where it is not `exact`,
    these come from sampled volleys, within the margins.
    """

    damage: float
    falls: float
    each: Mapping[str, float]
    exact: bool = True
    damage_margin: float = 0.0
    falls_margin: float = 0.0


@dataclass(frozen=True)
class Line:
    """`chances` is by kind of offence, kind of defence, whether a parry is ready, and blow.

    `amount`, `to_hp` and `parried` say what each blow does.
    """

    attackers: Sequence[str]
    targets: Sequence[str]
    offence: Ints
    defence: Ints
    position: Ints
    hp: Ints
    parrying: Ints
    chances: Floats
    amount: Ints
    to_hp: Flags
    parried: Flags


def weigh(line: Line, spread: bool) -> VolleyOdds:
    spread = spread and len(line.targets) > 1
    later = line.offence[len(line.targets) :]
    # Who meets whom on a second lap hangs on every earlier blow. That matters if attackers differ,
    # and then the cases multiply with each target, as they do when attackers are targets too.
    tangled = spread and bool((line.chances[later] != line.chances[later[:1]]).any())
    sizes = (line.parrying + 1) * (line.position + 1) * (line.hp + 1)
    vast = sizes.sum() * len(line.amount) > MOST_MOVES
    if tangled or vast or not set(line.attackers).isdisjoint(line.targets):
        return _sampled(line, spread)
    states = _States(line, sizes)
    final = _spread(line, states) if spread else _focused(line, states)
    each = states.by_target(final * states.fallen).clip(0, 1)
    damage = float((final * states.lost).sum())
    return VolleyOdds(
        damage, float(each.sum()), dict(zip(line.targets, each.tolist(), strict=True))
    )


class _States:
    """Every state that each target can be left in, numbered, and where each blow leads."""

    def __init__(self, line: Line, sizes: Ints) -> None:
        self.line, self.count = line, int(sizes.sum())
        self.start = sizes.cumsum() - 1
        self.target = target = np.repeat(np.arange(len(sizes)), sizes)
        first, hps, positions = (self.start + 1 - sizes), line.hp + 1, line.position + 1
        rest, hp = np.divmod(np.arange(self.count) - first[target], hps[target])
        self.parrying, position = np.divmod(rest, positions[target])
        self.fallen: Flags = hp == 0
        self.lost: Ints = (line.position + line.hp)[target] - position - hp

        position, hp = suffer_all(position[:, None], hp[:, None], line.amount, line.to_hp)
        parrying, column = self.parrying[:, None] * ~line.parried, target[:, None]
        self.next = first[column] + (parrying * positions[column] + position) * hps[column] + hp

    def struck(self, now: Floats, offence: Ints) -> Floats:
        """What becomes of those who stand, when each target is struck by its own `offence`."""
        live = np.flatnonzero((now > _NEGLIGIBLE) & ~self.fallen)
        target = self.target[live]
        chances = self.line.chances[offence[target], self.line.defence[target], self.parrying[live]]
        return summed(self.next[live].ravel(), (now[live, None] * chances).ravel(), len(now))

    def by_target(self, chances: Floats) -> Floats:
        return summed(self.target, chances)


def _focused(line: Line, states: _States) -> Floats:
    """Only one target is wounded at a time, so the volley is in just one of their states."""
    now, fallen = np.zeros(states.count), np.zeros(states.count)
    now[states.start[0]] = 1
    for offence in line.offence:
        now = states.struck(now, np.full(len(line.targets), offence))
        fell = now * states.fallen
        fallen += fell
        now -= fell
        now[states.start[1:]] += states.by_target(fell)[:-1]
    return fallen + now


def _spread(line: Line, states: _States) -> Floats:
    """Follow each target as if the laps never ended, and weigh each lap by its getting that far."""
    attackers, targets = len(line.attackers), len(line.targets)
    start = np.zeros(states.count)
    start[states.start] = 1
    now = states.struck(start, np.resize(line.offence, targets))
    final: Floats = np.where(states.target < attackers, now, start)
    spare = attackers - targets
    if spare <= 0:
        return final
    # For each target, the chances of its having drawn 0, 1, 2... blows since the first lap.
    drawn = np.zeros((targets, spare + 1))
    drawn[:, 0] = 1
    for lap in range(spare):
        now = now * ~states.fallen
        standing, before = states.by_target(now), drawn.copy()
        drawn[:, lap] -= standing
        drawn[:, lap + 1] = standing
        reached = _reached(drawn, before, spare - lap)
        if (reached * standing).max() < _NEGLIGIBLE:
            break
        after = states.struck(now, np.full(targets, line.offence[-1]))
        final += reached[states.target] * (after - now)
        now = after
    return final


def _reached(ahead: Floats, behind: Floats, blows: int) -> Floats:
    """For each target, the chance that the others have drawn fewer than `blows` by its turn."""

    def running(drawn: Floats) -> Floats:
        sums = np.zeros((len(drawn), blows))
        sums[0, 0] = 1
        for at in range(1, len(drawn)):
            sums[at] = np.convolve(sums[at - 1], drawn[at - 1])[:blows]
        return sums

    at_most = running(behind[::-1])[::-1].cumsum(axis=1)
    reached: Floats = (running(ahead) * at_most[:, ::-1]).sum(axis=1)
    return reached


def _sampled(line: Line, spread: bool) -> VolleyOdds:
    # Seeded, so that the same choice always shows the same figures.
    random, count = np.random.default_rng(0), len(line.targets)
    position, hp, parrying = (np.tile(x, SAMPLES) for x in (line.position, line.hp, line.parrying))
    gone = np.iinfo(np.int16).max
    queue = np.tile(np.arange(count, dtype=np.int16), (SAMPLES, 1))
    places, first = queue.reshape(-1), np.arange(SAMPLES) * count
    # Each row of chances sums to 1, so run together they can all be drawn from in one search.
    bounds = line.chances.reshape(len(line.chances), -1).cumsum(axis=1)
    stances, blows = line.chances.shape[2:]
    for turn, (key, offence) in enumerate(zip(line.attackers, line.offence, strict=True)):
        waiting = queue
        if key in line.targets:
            own = line.targets.index(key)
            waiting = np.where(queue[:, [own]] == gone, gone, queue)
            waiting[:, own] = gone
        cells = first + waiting.argmin(axis=1)
        cells = cells[waiting.reshape(-1)[cells] < gone]
        row = line.defence[cells % count] * stances + parrying[cells]
        found = bounds[offence].searchsorted(row + random.random(len(cells)), "right")
        blow = (found - row * blows).clip(0, blows - 1)
        position[cells], hp[cells] = suffer_all(
            position[cells], hp[cells], line.amount[blow], line.to_hp[blow]
        )
        parrying[cells] *= ~line.parried[blow]
        places[cells] = np.where(hp[cells], count + turn if spread else places[cells], gone)
    fell = (hp == 0).reshape(SAMPLES, count)
    lost = (line.position + line.hp).sum() - (position + hp).reshape(SAMPLES, count).sum(axis=1)
    falls = fell.sum(axis=1)
    each = dict(zip(line.targets, fell.mean(axis=0).tolist(), strict=True))
    margins = margin_of_mean(lost), margin_of_mean(falls)
    return VolleyOdds(float(lost.mean()), float(falls.mean()), each, False, *margins)

"""Many attacks in one action, each resolved by itself."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.clock import Duration
from rules.conditions import Affliction, Inflicted, affliction, inflict
from rules.dice import Dice
from rules.three_stat.pool import roll_pool
from rules.three_stat.profile import Profile
from rules.three_stat.rolls import Attack, Save, attack

_DEADLY = re.compile(r"\b(poison|venom|death|die\b)", re.IGNORECASE)


@dataclass(frozen=True)
class Rider:
    """What a damaging attack does besides, unless its victim saves. No affliction means death."""

    name: str
    affliction: Affliction | None


@dataclass(frozen=True)
class Fighter:
    key: str
    name: str
    hp: int
    profile: Profile
    attacks: int = 1
    rider: Rider | None = None


@dataclass(frozen=True)
class Blow:
    attacker: Fighter
    target: Fighter
    attack: Attack
    hp_left: int
    save: Save | None = None
    inflicted: Inflicted | None = None


def read_rider(name: str, duration: Duration | None = None) -> Rider | None:
    if not name:
        return None
    return Rider(name, None if _DEADLY.search(name) else affliction(name, duration))


def volley(
    dice: Dice,
    attackers: Sequence[Fighter],
    targets: Sequence[Fighter],
    *,
    extra: int = 0,
    spread: bool = False,
) -> tuple[Blow, ...]:
    """Attacks stay on a target until it falls or, when `spread`, go to each target in turn."""
    hp = {target.key: target.hp for target in targets}
    line = [target for target in targets if target.hp]
    blows = []
    for attacker in attackers:
        target = next((target for target in line if target.key != attacker.key), None)
        felled_just_now = hp.get(attacker.key) == 0 < attacker.hp
        if target is None or felled_just_now:
            continue
        blow = _strike(dice, attacker, target, hp[target.key], extra)
        blows.append(blow)
        hp[target.key] = blow.hp_left
        if spread or not blow.hp_left:
            line.remove(target)
        if spread and blow.hp_left:
            line.append(target)
    return tuple(blows)


def _strike(dice: Dice, attacker: Fighter, target: Fighter, hp: int, extra: int) -> Blow:
    ours, theirs = dice.of(attacker.key), dice.of(target.key)
    hit = attack(
        ours,
        pool=attacker.profile.attack.value + extra,
        armour=target.profile.armour.value,
        attacks=attacker.attacks,
        label=f"{attacker.name} attacks",
    )
    hp = max(0, hp - hit.damage)
    rider = attacker.rider
    if not (rider and hit.damage and hp):
        return Blow(attacker, target, hit, hp)
    save = Save(
        roll_pool(theirs, target.profile.save.value, label=f"{target.name} saves"),
        roll_pool(ours, attacker.profile.power.value, label=f"{attacker.name}’s {rider.name}"),
    )
    if save.saved:
        return Blow(attacker, target, hit, hp, save)
    if rider.affliction is None:
        return Blow(attacker, target, hit, 0, save)
    return Blow(attacker, target, hit, hp, save, inflict(ours, rider.affliction))

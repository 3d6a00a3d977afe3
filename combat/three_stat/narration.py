"""Rolls put into words. A foe's pool, armour and wounds are secret unless its group is shared."""

from collections.abc import Mapping, Sequence

from campaigns.journal.action import Action
from campaigns.journal.pools import only_successes, pool_working, successes
from campaigns.journal.story import BREAK, Span, bold, faces, joined, tag
from campaigns.sight import secret
from combat.field import Combatant, is_hidden, is_open
from combat.models import Foe, Group
from combat.naming import MOST_IN_FULL, affliction_tag, describe, fall, file_lines, verb
from rules.three_stat.pool import SUCCESS, Pool
from rules.three_stat.rolls import Save
from rules.three_stat.volley import Blow
from rules.words import counted, signed

MOST_IN_A_STRIP = 18


def pool_of(roller: Combatant | None, pool: Pool) -> Span:
    shown = roller is None or is_open(roller)
    return secret(pool_working(pool), only_successes(pool), unless=shown)


def pool_line(roller: Combatant, pool: Pool, *, named: bool) -> Span:
    return [
        f"{roller.name} " if named else None,
        pool_of(roller, pool),
        " → ",
        bold(successes(pool)),
    ]


def extra_tag(extra: int) -> Span:
    return [" ", tag(f"{signed(extra)}d", "warning")] if extra else None


def hp_change(combatant: Combatant, change: int, hp_left: int) -> Span:
    """ "−2", or to those who may not know the number, only that it hurt."""
    vague = "healed" if change > 0 else "wounded" if hp_left else None
    amount = secret(
        f"\N{NO-BREAK SPACE}{signed(change)}", vague and f" {vague}", unless=is_open(combatant)
    )
    return [amount if change else None, None if hp_left else [" ", fall(combatant)]]


def damage_working(target: Combatant, before: str, armour: int, damage: int) -> Span:
    working = [f"{before}, AC {armour} → " if armour else None, bold(f"{damage} damage")]
    return secret(working, bold(before), unless=is_open(target))


def save_working(subject: Combatant, source: Combatant | None, save: Save) -> Span:
    return [pool_of(subject, save.roll), " v ", pool_of(source, save.against)]


def tell_blows(action: Action, blows: Sequence[Blow], who: Mapping[str, Combatant]) -> None:
    full = [_blow(blow, who, named=len(blows) > 1) for blow in blows]
    hidden = any(is_hidden(who[f.key]) for blow in blows for f in (blow.attacker, blow.target))
    if len(blows) > MOST_IN_FULL:
        action.lines.append(secret(_strip(blows, who), unless=not hidden))
    file_lines(action, full, _toll(blows, who), hidden=hidden)


def _strip(blows: Sequence[Blow], who: Mapping[str, Combatant]) -> Span:
    """A volley's dice as they came to rest. Failures would tell players the size of a pool."""
    pools = [blow.attack.roll for blow in blows]
    hits = sum(pool.successes for pool in pools)
    result = bold(counted(hits, "hit") if hits else "no hits")

    def line(dice: list[int], of: str) -> Span:
        shown = dice[:MOST_IN_A_STRIP]
        row = faces(shown, hits=[at for at, face in enumerate(shown) if face >= SUCCESS])
        return [[row, " …" if dice != shown else None, " → "] if dice else None, result, of]

    dice = [face for pool in pools for face in pool.at_rest]
    size = sum(pool.size for pool in pools)
    return secret(
        line(dice, "" if size == len(dice) <= MOST_IN_A_STRIP else f" from {size}d"),
        line([face for face in dice if face >= SUCCESS], ""),
        unless=all(is_open(who[blow.attacker.key]) for blow in blows),
    )


def _blow(blow: Blow, who: Mapping[str, Combatant], *, named: bool) -> Span:
    attacker, target, hit = who[blow.attacker.key], who[blow.target.key], blow.attack
    line: list[Span] = [f"{attacker.name} " if named else None, pool_of(attacker, hit.roll), " → "]
    if not hit.damage:
        return [*line, f"misses {target.name}" if named else bold("miss")]
    armour = blow.target.profile.armour.value
    line.append(damage_working(target, counted(hit.roll.successes, "hit"), armour, hit.damage))
    line.append(f" on {target.name}" if named else None)
    if blow.save and blow.attacker.rider:
        line += [BREAK, f"Save against {blow.attacker.rider.name} "]
        line += [save_working(target, attacker, blow.save), " → "]
        line.append(bold("saved") if blow.save.saved else None)
        line.append(affliction_tag(blow.inflicted) if blow.inflicted else None)
    return [*line, None if blow.hp_left else [" ", fall(target)]]


def _toll(blows: Sequence[Blow], who: Mapping[str, Combatant]) -> Span:
    """What became of each target, with a group's fallen counted together."""
    by_target: dict[str, list[Blow]] = {}
    for blow in blows:
        if blow.attack.damage:
            by_target.setdefault(blow.target.key, []).append(blow)
    results = []
    for key, landed in by_target.items():
        left, inflicted = landed[-1].hp_left, {b.inflicted for b in landed if b.inflicted}
        names = sorted({one.affliction.name for one in inflicted}) if left else []
        tags: list[Span] = [[" ", tag(name, "condition")] for name in names]
        results.append((who[key], left - landed[0].target.hp, left, tags))
    return toll(results, nothing="No harm done")


def toll(results: Sequence[tuple[Combatant, int, int, Span]], *, nothing: str) -> Span:
    """One line from (combatant, change in HP, HP left, more to say) for each who was affected."""

    def line(shown: Sequence[tuple[Combatant, int, int, Span]]) -> Span:
        fallen: dict[Group, list[Combatant]] = {}
        parts: list[Span] = []
        for one, change, left, more in shown:
            if isinstance(one, Foe) and not left:
                fallen.setdefault(one.group, []).append(one)
            else:
                parts.append([one.name, hp_change(one, change, left), more])
        falls = [[describe(foes), verb(foes, " falls", " fall")] for foes in fallen.values()]
        return joined([*falls, *parts]) or nothing

    seen = [result for result in results if not is_hidden(result[0])]
    instead = line(seen) if seen else None
    return secret(line(results), instead, unless=len(seen) == len(results))

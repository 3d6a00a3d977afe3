"""Names for those who turn up without one."""

from collections.abc import Iterable
from random import Random

NAMES = (
    *("Agnes", "Aldous", "Alys", "Amabel", "Ansel", "Avice", "Baldwin", "Bertil", "Bettris"),
    *("Bram", "Cecily", "Col", "Corwin", "Crispin", "Dickon", "Drogo", "Dunstan", "Edda"),
    *("Edric", "Elspeth", "Emmot", "Finn", "Fulk", "Gamel", "Garrick", "Gilly", "Godwin"),
    *("Greta", "Gunnar", "Hamo", "Hawise", "Hilde", "Hob", "Idony", "Ingrid", "Ivo", "Jankin"),
    *("Jory", "Joss", "Kenelm", "Lettice", "Lovell", "Mabel", "Maud", "Milo", "Nesta", "Nib"),
    *("Odo", "Osric", "Oswin", "Perrin", "Piers", "Quill", "Rafe", "Rohese", "Sabeth", "Sigrid"),
    *("Sim", "Tam", "Tibby", "Torold", "Una", "Wat", "Wilmot", "Wynn", "Ysolde"),
)


def fresh_names(count: int, taken: Iterable[str], random: Random) -> list[str]:
    used = set(taken)
    names: list[str] = []
    generation = 1
    while len(names) < count:
        stock = (name if generation == 1 else f"{name} {generation}" for name in NAMES)
        free = [name for name in stock if name not in used]
        names += random.sample(free, min(len(free), count - len(names)))
        generation += 1
    return names

"""Whose stat block this is, and how many of them there are, from the text before it."""

import re
from dataclasses import dataclass, replace

from rules.errors import Unreadable
from rules.formula import read_formula
from rules.statblocks.blocks import is_title
from rules.statblocks.cleaning import one_line
from rules.statblocks.monster import Doubt
from rules.three_stat.conversion import NUMBER_WORDS, dice_of_range

LONGEST_NAME = 60
UNNAMED = "Unnamed monster"
_AMOUNT = r"[0-9]{0,3}d[0-9]{1,3}(?: ?[+x×-] ?[0-9]{1,3})?|[0-9]{1,3}(?:(?:-| to )[0-9]{1,4})?"
_TENS = {
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "sixty": 60,
    "seventy": 70,
    "eighty": 80,
    "ninety": 90,
}
_WORDS = (
    {
        f"{ten}-{unit}": tens + units
        for ten, tens in _TENS.items()
        for unit, units in list(NUMBER_WORDS.items())[:9]
    }
    | _TENS
    | NUMBER_WORDS
)
_NUMBER = rf"{_AMOUNT}|{'|'.join(_WORDS)}|(?:a )?(?:dozen|pair of)"
_LEADING = re.compile(rf"(?i)({_NUMBER})(?: ?[x×])? (?!HD\b|hit di|level\b|ft\b|feet\b)(?=[^\W\d])")
_TRAILING = re.compile(
    rf"(?i),? ?(?:[(\[][x×]? ?({_AMOUNT})[)\]]|(?<= )[x×] ?([0-9]{{1,3}})$"
    rf"|(?<=, )([0-9]{{1,2}}d[0-9]{{1,3}})$)"
)
_NUMBERING = re.compile(
    r"(?:[0-9]{1,3}(?:-[0-9]{1,3})?[a-z]?[.):]|[A-Za-z][0-9]{0,2}[.)]) +|[0-9]+ +(?=[0-9])"
)
_SENTENCE = re.compile(r"(?<!\bSt)(?<!\bMr)(?<!\bDr)(?<!\b[A-Z])[.!?][\"”’]? +")
_DETERMINER = re.compile(
    rf"(?i)(?<![\w-])(?:{_NUMBER}|an?|the|some|several|his|her|their|its) (?=\w)"
)
# Words that cannot be inside a monster's name, so one of them ends it.
_NOT_A_NAME = re.compile(
    r"\b(?:is|are|was|were|has|have|had|will|can|may|who|that|which|here|there|in|on|at|by|with"
    r"|from|to|for|into|under|behind|inside|near|and|but|if|when|they|it|you|each|as|armed|named"
    r"|(?:live|lurk|hide|wait|await|sleep|stand|sit|attack|dwell|nest|hold|contain|appear|emerge"
    r"|rise|patrol|inhabit|haunt|feed|rest|play|lie|hang|crawl|swim|roam|watche?)s?"
    r"|guards?(?= (?:the|an?|this)\b))(?![\w-])"
)
_FIELD = re.compile(r"[-*•▶ ]{0,3}[^\W\d][^\d:\n]{1,30}: +\S")
# "Medium undead, Chaotic" stands between a name and its figures in several books.
_DESCRIPTOR = re.compile(
    r"(?i)(?:tiny|small|medium|large|huge)\b.*[,-] ?(?:lawful|neutral|chaotic|unaligned|any)\b"
)
_SECTIONS = re.compile(r"(?i)(?:stat(?:s|istics| ?block)?|combat(?: stats)?|description|page \d+)")


@dataclass(frozen=True)
class Name:
    """`reach` is how many characters back from the block the name begins."""

    text: str
    count: str | None = None
    reach: int = 0
    doubts: tuple[Doubt, ...] = ()


def name_before(lead: str) -> Name:
    lines = lead.rstrip(" ([").split("\n")
    own = _within_bracket(lines.pop())
    if _bare(own) and not _SECTIONS.fullmatch(_bare(own)) and not _NUMBERING.fullmatch(own + " "):
        # A sentence that a PDF has wrapped began on the line before.
        aside = own.lstrip().startswith("(")
        begun = lines[-1] if lines and (aside or not is_title(lines[-1])) else ""
        wrapped = (
            aside or own.lstrip()[0].islower() or re.search(rf"(?i)\b(?:{_NUMBER}|the|an?)$", begun)
        )
        if begun and wrapped and not begun.endswith((".", ";", ")")):
            lines.pop()
            own = f"{begun} {own}"
        name = _in_sentence(own)
        if name and not (name.doubts and own.rstrip().endswith(".") and _title(lines[-2:], lead)):
            return replace(name, reach=len(lead) - len("\n".join(lines)) - _skipped(own))
    return _title(lines, lead) or _in_paragraph(lines, lead) or unnamed()


def unnamed() -> Name:
    return Name(UNNAMED, doubts=(Doubt("name", "No name stands before this stat block."),))


def read_name(printed: str) -> Name:
    """A name with its numbering and its count taken off: "3. 1-4 Skeletons", "Orcs (6)"."""
    text, count = _bare(printed.rpartition("→")[2].replace("[[", "").replace("]]", "")), None
    if numbering := _NUMBERING.match(text):
        text = text[numbering.end() :]
    if leading := _LEADING.match(text):
        text, count = text[leading.end() :], read_count(leading[1])
    elif trailing := _TRAILING.search(text):
        count = read_count(trailing[1] or trailing[2] or trailing[3])
        text = text[: trailing.start()] + text[trailing.end() :]
    text = _bare(re.sub(r"^(?:An?|an?|the|The(?= [a-z])|Their|His|Her) |\*", "", text))
    if not re.search(r"[^\W\d]", text):
        return unnamed()
    if len(text) > LONGEST_NAME:
        text = re.sub(r" \([^()]*\)", "", text)
    if len(text) > LONGEST_NAME:
        doubt = Doubt("name", f"The name was cut to {LONGEST_NAME} characters.")
        return Name(text[:LONGEST_NAME].strip(), count, doubts=(doubt,))
    if count is None and re.search(r"\([0-9]+ (?!heads|hit|HD|ft|feet)[a-z]+s\b", text):
        return Name(text, doubts=(Doubt("count", "The name holds numbers; check how many."),))
    return Name(text, count)


def read_count(printed: str) -> str | None:
    """The first number or dice in the text that can come to more than nothing, as a formula."""
    for found in re.finditer(rf"(?<![\w+])(?:{_NUMBER})(?![\w%])", printed.lower()):
        amount = found[0].removeprefix("a ")
        amount = str((_WORDS | {"dozen": 12, "pair of": 2}).get(amount, amount))
        if span := re.fullmatch(r"([0-9]+)(?:-| to )([0-9]+)", amount):
            amount = dice_of_range(int(span[1]), int(span[2])) or "0"
        try:
            formula = read_formula(amount)
        except Unreadable:
            continue
        if formula.terms or formula.modifier > 0:
            return formula.text
    return None


def _bare(text: str) -> str:
    return (
        one_line(text.replace("|", " "))
        .strip(' #=*_•▶►▪·>:;,.!-“”"')
        .lstrip(")] .,;")
        .rstrip("([ ")
    )


def _within_bracket(line: str) -> str:
    """In a bracket still open, "(leader: " is a name, and "Ogre (4 HD, " is a name and a field."""
    outside, bracket, inside = line.rpartition("(")
    if not bracket or ")" in inside:
        return line
    return inside if inside.rstrip().endswith(":") else outside + " " * (len(inside) + 1)


def _last_sentence(text: str) -> str:
    return _SENTENCE.split(text.rstrip(" .!?"))[-1]


def _skipped(line: str) -> int:
    """How much of a long line comes before the sentence with the name."""
    before = len(line.rstrip(" .!?")) - len(_last_sentence(line))
    return before if before > 8 else 0


def _in_sentence(line: str) -> Name | None:
    sentence = _bare(_last_sentence(line))
    clauses = [clause for clause in re.split(r": | - |; ", sentence) if clause]
    if not clauses or sentence.count(")") > sentence.count("("):
        return read_name(clauses[-1]) if clauses else None
    # "Guardroom: 4 orcs" ends with the name, and "Orc: a brute with an axe" begins with it.
    if len(clauses) > 1 and "(" not in clauses[0]:
        described = (
            is_title(clauses[0]) and not _LEADING.search(clauses[-1]) and not is_title(clauses[-1])
        )
        sentence = clauses[0] if described else clauses[-1]
    plain = re.sub(r"\([^()]*\)", lambda found: "_" * len(found[0]), sentence)
    named = not _NOT_A_NAME.search(plain) or (is_title(sentence) and not _LEADING.match(plain))
    if named and len(plain.split()) <= 7 and not _counts_late(plain):
        return read_name(sentence)
    starts = [found.start() for found in _DETERMINER.finditer(plain)]
    counted = [start for start in starts if _LEADING.match(plain, start)]
    if starts and not _NOT_A_NAME.search(plain, starts[-1]):
        # "…guarded by three giant rats", unless that is where they are: "six orcs guard the door".
        place = counted and counted[-1] != starts[-1] and plain[starts[-1] :].startswith("the ")
        if not place and not (counted and counted[-1] != starts[-1]):
            phrase = re.sub(
                r"(?i)^(?:the|some|several|his|her|their|its) ", "", sentence[starts[-1] :]
            )
            name = read_name(re.sub(r"^an? \w+ of ", "", phrase))
            sure = len(name.text.split()) <= 3 and not line.rstrip().endswith(".")
            return name if sure else _doubted(name)
    start = counted[-1] if counted else 0
    ends = _NOT_A_NAME.search(plain, start + 1)
    phrase = sentence[start : ends.start() if ends else None].split(",")[0]
    return _doubted(read_name(" ".join(phrase.split()[:5]).removeprefix("The ")))


def _counts_late(phrase: str) -> bool:
    """True of "Behind them 4 orcs", and not of "Hydra, 9 heads"."""
    found = _LEADING.search(phrase, 6)
    return bool(found and not (phrase[: found.start()].endswith(", ") and is_title(phrase)))


def _doubted(name: Name) -> Name:
    doubt = Doubt("name", "The name was picked out of a sentence.")
    return replace(name, doubts=name.doubts or (doubt,))


def _title(lines: list[str], lead: str) -> Name | None:
    """The line above, or the heading over a paragraph of description."""
    prose = 0
    for number in reversed(range(len(lines))):
        line = lines[number].strip()
        bare = _bare(line)
        if not re.search(r"[^\W\d]{2}", bare) or _SECTIONS.fullmatch(bare):
            continue
        alone = (
            number == 0 or not lines[number - 1].strip() or lines[number - 1][-1] in ".;0123456789"
        )
        plain = len(bare.split()) <= (7 if alone else 5) and not line.endswith(".")
        plain = plain and (alone or not _NOT_A_NAME.search(bare))
        if _DESCRIPTOR.match(bare) and not line.startswith("#") and any(lines[:number]):
            continue
        above = lines[number - 1] if number else ""
        if (
            _FIELD.match(line)
            and (prose or is_title(above) or _FIELD.match(above))
            and not _LEADING.search(line)
        ):
            continue
        reach = len(lead) - len("\n".join(lines[:number]))
        if not prose and line.endswith(":") and not is_title(line):
            return replace(
                _in_sentence(" ".join(lines[max(0, number - 1) : number + 1])) or unnamed(),
                reach=reach,
            )
        if is_title(line) or (plain and not prose and (alone or len(bare.split()) <= 3)):
            name = replace(
                (_in_sentence(line) if ": " in bare else None) or read_name(line), reach=reach
            )
            if prose and (prose > 600 or re.match(r"(?i)(?:room |area )?[0-9]+[a-z]?[.:)]", bare)):
                doubt = Doubt("name", "The name is the nearest heading, which may be a place.")
                return _in_paragraph(lines[number + 1 :], lead) or replace(name, doubts=(doubt,))
            return name
        prose += len(line)
    return None


def _in_paragraph(lines: list[str], lead: str) -> Name | None:
    paragraph = "\n".join(lines).strip().rpartition("\n\n")[2]
    sentences = _SENTENCE.split(one_line(paragraph))
    reach = len(lead) - lead.rfind(paragraph)
    if len(sentences) == 1 and is_title(_bare(paragraph)):
        return replace(read_name(paragraph), reach=reach)
    for sentence in reversed(sentences):
        if _LEADING.search(sentence) and (name := _in_sentence(sentence)):
            return replace(_doubted(name), reach=reach)
    return None

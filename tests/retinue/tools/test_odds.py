"""`retinue odds`. The fractions in odds_reference.json were worked out separately, with icepool."""

import json
import os
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from retinue.tools.odds import main

REFERENCE = json.loads(Path(__file__).with_name("odds_reference.json").read_text())


@pytest.fixture
def odds(capsys):
    def run(words):
        assert main(words.split()) == 0
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("words", REFERENCE)
def test_exact_fractions(odds, words):
    assert json.loads(odds(f"{words} --json")) == REFERENCE[words]


def test_a_table_with_bars(odds):
    assert odds("attack --dice 1 --ac 2").splitlines() == [
        "0   66.7%  " + "█" * 40,
        "1   33.3%  " + "█" * 20,
        "Damage: 33.3% to hit, 0.33 on average.",
    ]


def test_the_largest_pool_is_whole_as_fractions_and_short_as_a_table(odds):
    exact = json.loads(odds("attack --dice 100 --attacks 20 --json"))
    assert (len(exact), sum(map(Fraction, exact.values()))) == (101, 1)
    *rows, _ = odds("attack --dice 100").splitlines()
    assert len(rows) < 30
    assert rows[0].split()[0] == "0-22"
    assert sum(float(row.split()[1].strip("%")) for row in rows) == pytest.approx(100, abs=0.5)


def test_advantage_and_disadvantage_cancel(odds):
    assert odds("check --dc 12 --advantage --disadvantage") == odds("check --dc 12")
    assert odds("strike --advantage") != odds("strike")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "required: attack|save|check|strike"),
        ("parry", "invalid choice"),
        ("attack", "required: --dice"),
        ("attack --dice 101", "--dice: give a whole number from 0 to 100, not '101'"),
        ("attack --dice 2 --attacks 0", "from 1 to 20"),
        ("save --dice 3d6", "not '3d6'"),
        ("check --dc 10 --charged", "unrecognized arguments: --charged"),
    ],
)
def test_bad_arguments_are_explained(capsys, words, message):
    assert main(words.split()) == 2
    printed = capsys.readouterr()
    assert message in printed.err
    assert not printed.out


def test_it_runs_on_an_ascii_console_without_django_or_numpy():
    script = (
        "import sys; from retinue.tools.odds import main; main(['strike', '-h']); main(['strike']);"
        "assert not {'django', 'numpy'} & set(sys.modules)"
    )
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    run = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    assert "graze   16.9%  ####" in run.stdout

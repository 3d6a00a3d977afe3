"""Makes a database for tests/released/, by playing a release's demo. See bin/keep-database."""

import subprocess
import sys
import tomllib
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.servers import environment
from tests.running import Server, query

ROOT = Path(__file__).parents[2]
RELEASED = ROOT / "tests/released"
USERNAME, PASSWORD = "mara", "kept for later releases"


def play(server):
    """Only what docs/reference.md lists, so that it suits any release."""
    referee, player, setup = (
        server.seat("Referee"),
        server.seat("Player"),
        server.find(r"(/setup/\S+)"),
    )
    server.visitor(setup).sends(setup, name="Host", username="host", password=PASSWORD)
    assert "Saved" in referee.sends("/account/", username=USERNAME, password=PASSWORD).text
    player.does("note/", text="Owes Pike 5 gp — «für später» 🎲")
    player.does("characters/1/edit/", field="notes", value="Two lines\nof notes")
    player.does("characters/1/coins/", field="gp", by=-5)
    player.does("characters/1/items/", gear="rope")
    player.does("attack/", who="c7", whom="g1")
    referee.does("items/1/give/", to="2")
    referee.does("roll/", text="3d6", secret="1")
    referee.does("condition/", whom="c2", condition="blessed", lasts="2 turns")
    referee.does("hp/", whom="c2", by=-1)
    referee.does("undo/")
    referee.does("fight/next/")
    referee.here = "/c/2/"
    referee.does("might/", by=1)
    referee.does("check/", who="c25", abilities="wisdom", dc=12)
    referee.does("hp/", whom="c25", by=-2, pool="ordinary")
    referee.does("fight/next/")


def git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=ROOT)


def main():
    parser = ArgumentParser(prog="bin/keep-database")
    parser.add_argument("commit", nargs="?", default="HEAD", help="the release; default HEAD")
    commit = git("rev-parse", "--short=7", parser.parse_args().commit).decode().strip()
    with TemporaryDirectory() as source, TemporaryDirectory() as data:
        subprocess.run(["tar", "-x"], input=git("archive", commit), cwd=source, check=True)
        version = tomllib.loads(Path(source, "pyproject.toml").read_text())["project"]["version"]
        if (file := RELEASED / f"{version}-{commit}.sqlite3").exists():
            sys.exit(f"{file} is already kept.")
        env = environment(Path(data))
        with Server(env, "demo", until="boss fight", cwd=source) as server:
            play(server)
        query(env, "DELETE FROM django_session")
        query(env, f"VACUUM INTO '{file}'")
    print(f"Kept {file}. Commit it.")


if __name__ == "__main__":
    main()

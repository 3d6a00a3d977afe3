import os
import shutil
import stat
import subprocess
import zipfile
from pathlib import Path

import pytest

from tests.running import Server, run
from tests.table import PASSWORD

ROOT = Path(__file__).parents[2]


def test_the_first_run_prints_a_link_and_everything_survives_a_restart(env):
    with Server(env) as first:
        link = first.find(r"(/setup/\S+)")
        referee = first.visitor(link)
        referee.sends(link, name="Mara", username="mara", password=PASSWORD)
        referee.sends("/", name="The Sunken Keep")
        cookies = referee.cookies
    key = Path(env["RETINUE_DATA"], "secret-key")
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    assert key.with_name("retinue.sqlite3").exists() != bool(env["DATABASE_URL"])
    # All is in the one file, so the next start needs nothing that lies beside it.
    key.with_name("retinue.sqlite3-wal").unlink(missing_ok=True)

    with Server(env, port=first.port, until="Add --lan") as second:
        again = second.visitor()
        again.cookies = cookies
        assert "The Sunken Keep" in again.get("/").text
        assert again.get(link).status_code == 404
    assert "/setup/" not in second.printed_later


def test_debug_is_off_and_static_files_are_served(demo):
    visitor = demo.visitor()
    assert "URLconf" not in visitor.get("/nowhere/").text
    assert "--lan" in visitor.get("/", headers={"Host": "elsewhere.test"}).text
    styles = visitor.get("/static/css/base.css")
    assert styles.headers["Content-Type"].startswith("text/css")
    assert "--paper" in styles.text
    cached = {"If-None-Match": styles.headers["ETag"]}
    assert visitor.get("/static/css/base.css", headers=cached).status_code == 304


def test_lan_accepts_other_names_and_prints_a_code(env):
    with Server(env, "--lan") as server:
        assert server.visitor().get("/", headers={"Host": "laptop.test"}).status_code == 200
    shown = "Phones on this network: http://" in server.printed and "█" in server.printed
    assert shown or "on no network" in server.printed


def test_a_busy_port_gets_a_plain_message(env, demo):
    done = run(env, "--port", str(demo.port))
    assert done.returncode == 1
    assert f"Port {demo.port} is already in use" in done.stderr


def test_ctrl_c_ends_open_streams_rather_than_waiting_for_them(demo):
    with demo.visitor(demo.find(r"Player: (\S+)")).listening() as revisions:
        first = next(revisions)
        demo.stop()
        assert set(revisions) <= {first}
    assert demo.process.returncode == 0


def test_an_oversized_request_is_refused(demo):
    player = demo.visitor(demo.find(r"Player: (\S+)"))
    response = player.sends(f"{player.here}note/", text="x" * 1_000_000)
    assert (response.status_code, response.text[:26]) == (413, "A request may hold at most")


@pytest.mark.parametrize(
    ("variable", "value", "why"),
    [
        ("DATABASE_URL", "mysql://x", "must look like postgresql://"),
        ("DATABASE_URL", "postgresql://%2Fno%2Fsuch%2Ffolder/x", "Cannot open the PostgreSQL"),
        ("RETINUE_DATA", f"{__file__}/data", "cannot keep its data"),
        ("RETINUE_URL", "retinue.test", "must look like https://"),
        ("RETINUE_SIGN_UP", "yes", "must be “invitation” or “open”"),
    ],
)
def test_a_bad_setting_gets_a_plain_message(env, variable, value, why):
    done = run(env | {variable: value}, "--port", "0")
    assert done.returncode == 1
    assert why in done.stderr


def test_other_commands_are_djangos(env):
    assert "no issues" in run(env, "check").stdout
    assert "retinue demo" in run(env, "--help").stdout


def test_the_wheel_runs_outside_the_checkout(env, tmp_path):
    if not (uv := os.environ.get("UV") or shutil.which("uv")):
        pytest.skip("uv is not installed")
    subprocess.run([uv, "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    (tmp_path / "site/retinue/static/only-in-the-wheel.txt").write_text("yes")
    with Server(env, "demo", until="boss fight", cwd=tmp_path / "site") as server:
        referee = server.visitor(server.find(r"Referee: (\S+)"))
        assert "Old Grubbet" in referee.landed.text
        for file in ("only-in-the-wheel.txt", "js/table.js", "vendor/inter/LICENSE"):
            assert referee.get(f"/static/{file}").status_code == 200


@pytest.mark.parametrize("command", ["export 1", "import x.json", "changepassword mara", "invite"])
def test_a_command_run_before_the_first_start_says_so(env, command):
    done = run(env, *command.split())
    assert done.returncode == 1
    assert "has started once" in done.stderr

"""deploy/nginx.conf in a real nginx, with only its name, ports and files changed."""

import os
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.parse import urlsplit

import httpx
import pytest

from bench.servers import free_port
from tests.running import (
    PATIENCE,
    WORKERS,
    Server,
    Visitor,
    eventually,
    revision,
    wait_for_listeners,
)

RECIPE = Path(__file__).parents[2] / "deploy/nginx.conf"
CERTIFY = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=retinue "
    "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)


def configure(folder, port, upstream):
    site = RECIPE.read_text()
    for old, new in {
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen [::]": "# ",
        "/etc/letsencrypt/live/retinue.example.org": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        assert old in site
        site = site.replace(old, new)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    spools = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    whole = f"daemon off; pid pid; events {{}} http {{ access_log off; {spools}\n{site} }}"
    (folder / "nginx.conf").write_text(whole)


def is_open(port):
    with socket.socket() as knock:
        return not knock.connect_ex(("127.0.0.1", port))


@contextmanager
def nginx(port, upstream):
    if not (program := shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")):
        pytest.skip("nginx is not installed")
    with TemporaryDirectory() as scratch:
        (folder := Path(scratch)).chmod(0o755)  # started by root, it works as nobody
        subprocess.run(CERTIFY.split(), cwd=folder, check=True, capture_output=True)
        configure(folder, port, upstream)
        process = subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
        try:
            eventually(lambda: process.poll() or is_open(port))
            assert process.poll() is None
            yield folder, ssl.create_default_context(cafile=folder / "fullchain.pem")
        finally:
            process.terminate()
            process.wait(PATIENCE)


def test_people_play_through_it_and_hear_at_once(env):
    url = f"https://127.0.0.1:{(port := free_port())}"
    with (
        Server(env | {"RETINUE_URL": url}, "demo", *WORKERS, until="boss fight") as server,
        nginx(port, server.port) as (folder, trust),
    ):
        wait_for_listeners(env, 2)
        link = server.find(r"Referee: (\S+)")
        referee = Visitor(url, link, verify=trust, headers={"Origin": url})
        try:
            assert {cookie.secure for cookie in referee.cookies.jar} == {True}
            assert f"{url}/join/" in referee.page("table/")
            with referee.listening() as revisions:
                next(revisions)
                assert revision(referee.does("note/", text="Through the proxy")) in revisions
            too_large = referee.sends(f"{referee.here}note/", text="x" * 3_000_000)
            assert too_large.text.startswith("A request may hold at most")
        finally:
            referee.close()
        log = (folder / "retinue.log").read_text()
    assert "GET /demo/*** 302" in log
    assert "POST /c/1/note/ 200" in log
    assert urlsplit(link).path.split("/")[2][-20:] not in log
    assert not server.printed_later.strip()


class Counting(BaseHTTPRequestHandler):
    def do_POST(self):
        received = len(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response_only(200)
        self.send_header("Received", received)
        self.end_headers()


def test_it_passes_on_an_upload_of_100_megabytes():
    """To a stand-in, because Retinue's own limits are lower."""
    port, size = free_port(), 100 * 2**20
    with (
        HTTPServer(("127.0.0.1", 0), Counting) as behind,
        nginx(port, behind.server_port) as (_, trust),
    ):
        Thread(target=behind.handle_request, daemon=True).start()
        with httpx.Client(verify=trust, timeout=PATIENCE, trust_env=False) as client:
            sent = client.post(f"https://127.0.0.1:{port}/import/", files={"file": bytes(size)})
    assert int(sent.headers["Received"]) > size

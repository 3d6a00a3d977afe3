"""A throwaway PostgreSQL and a real `retinue` on loopback, and what their processes cost."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, sleep

RETINUE = (sys.executable, "-c", "from retinue.cli import main; main()")
PATIENCE = 120


def postgres_program(name: str) -> str | None:
    folders = [*Path("/usr/lib/postgresql").glob("*/bin"), *os.get_exec_path()]
    return shutil.which(name, path=os.pathsep.join(map(str, folders)))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as trial:
        return int(trial.getsockname()[1])


class Cluster:
    def __init__(self, folder: Path) -> None:
        self.folder, self.port = folder, free_port()
        self.url = f"postgresql://retinue@127.0.0.1:{self.port}/postgres"

    def run(self, program: str, *arguments: str, check: bool = True) -> None:
        if not (found := postgres_program(program)):
            raise SystemExit(f"PostgreSQL is not installed: no {program} found.")
        subprocess.run(
            [found, "-D", "data", *arguments],
            cwd=self.folder,
            user="postgres" if os.geteuid() == 0 else None,  # it refuses to run as root
            stdout=subprocess.DEVNULL,
            stderr=None if check else subprocess.DEVNULL,
            check=check,
        )

    def start(self) -> None:
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1"
        self.run("pg_ctl", "-l", "log", "-w", "-o", options, "start")

    def stop(self, mode: str = "fast", *, check: bool = True) -> None:
        """The mode `immediate` is a crash."""
        self.run("pg_ctl", "-m", mode, "-w", "stop", check=check)


@contextmanager
def postgres() -> Iterator[Cluster]:
    """With PostgreSQL's default settings, so commits wait for the disk."""
    with TemporaryDirectory(prefix="retinue-postgres.", dir="/tmp") as folder:
        if os.geteuid() == 0:
            shutil.chown(folder, "postgres")
        cluster = Cluster(Path(folder))
        cluster.run("initdb", "-U", "retinue", "-A", "trust", "-E", "UTF8", "--no-sync")
        try:
            cluster.start()
            yield cluster
        finally:
            cluster.stop("immediate", check=False)


def environment(folder: Path, database_url: str = "") -> dict[str, str]:
    """Clear of the settings of whoever runs this."""
    inherited = {name: text for name, text in os.environ.items() if not name.startswith("RETINUE_")}
    return inherited | {"RETINUE_DATA": str(folder), "DATABASE_URL": database_url}


@dataclass(frozen=True)
class Served:
    pid: int
    port: int
    output: Path


@contextmanager
def server(env: dict[str, str], *arguments: str) -> Iterator[Served]:
    with TemporaryDirectory() as scratch, (output := Path(scratch, "output")).open("w") as file:
        command = [*RETINUE, *arguments, "--port", "0"]
        process = subprocess.Popen(command, env=env, stdout=file, stderr=file)
        try:
            deadline = monotonic() + PATIENCE
            while not (found := re.search(r"running at \S+:(\d+)/", output.read_text())):
                if process.poll() is not None or monotonic() > deadline:
                    raise SystemExit(f"The server did not start:\n{output.read_text()}")
                sleep(0.05)
            yield Served(process.pid, int(found[1]), output)
        finally:
            process.send_signal(signal.SIGTERM)
            try:
                process.wait(PATIENCE)
            finally:
                process.kill()


def workers_of(pid: int) -> list[int]:
    """A server with one worker is its own."""
    command = ["ps", "-A", "-ww", "-o", "pid=", "-o", "ppid=", "-o", "args="]
    listed = subprocess.check_output(command, text=True, errors="replace")
    found = re.findall(rf"(?m)^\s*(\d+)\s+{pid}\s.*spawn_main", listed)
    return [int(worker) for worker in found] or [pid]


def resident_bytes(pid: int) -> int:
    return 1024 * int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)]))


@dataclass(frozen=True)
class Usage:
    bytes_now: int
    bytes_at_most: int
    threads: int
    cpu_seconds: float


def usage(pid: int) -> Usage:
    """Linux only."""
    status = dict(re.findall(r"(\w+):\s+(\d+)", Path(f"/proc/{pid}/status").read_text()))
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return Usage(
        1024 * int(status["VmRSS"]),
        1024 * int(status["VmHWM"]),
        int(status["Threads"]),
        sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"),
    )

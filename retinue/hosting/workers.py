"""Running uvicorn, in this process or in several."""

import gc
import multiprocessing
import os
import signal
import socket
import sys
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import CommandError
from django.urls import get_resolver
from uvicorn.config import STARTUP_FAILURE
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.supervisors import Multiprocess

OPEN_FILES = 65_536
HEADER_BYTES = 65_536
# More than the reads that screens share, which each collection would go through in vain.
YOUNG_OBJECTS = 50_000


class _Http(HttpToolsProtocol):
    """uvicorn's faster parser would gather a request's headers for as long as they came."""

    _gathered = 0

    def data_received(self, data: bytes) -> None:
        self._gathered += len(data)
        super().data_received(data)
        if self._gathered > HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response(f"A request's headers may hold at most {HEADER_BYTES:,} bytes.")

    def on_body(self, body: bytes) -> None:
        self._gathered = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._gathered = 0
        super().on_message_complete()


class _Supervisor(Multiprocess):
    def handle_hup(self) -> None:
        """uvicorn would start new workers, which after an upgrade would skip its migrations."""
        self.should_exit.set()


def run(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        partial(_application, settings.ALLOWED_HOSTS, settings.LAN_URL),
        factory=True,
        workers=workers,
        http=_Http,
        ws="none",
        log_config=None,
        access_log=False,  # its lines would hold tokens
        proxy_headers=False,  # retinue.asgi reads them, whichever server runs it
        server_header=False,
        timeout_keep_alive=75,  # longer than a proxy's, which would otherwise meet closed sockets
        timeout_graceful_shutdown=2,
        timeout_worker_healthcheck=30,
    )
    if workers == 1:
        uvicorn.Server(config).run([listener])
        return
    supervisor = _Supervisor(config, [listener])
    supervisor.run()
    if any(worker.exitcode == STARTUP_FAILURE for worker in supervisor.processes):
        raise CommandError("A worker could not start. The lines above say why.")


def _application(allowed_hosts: list[str], lan_url: str) -> Any:
    """Runs in each worker, which starts afresh and so has not heard the command's options."""
    settings.ALLOWED_HOSTS, settings.LAN_URL = allowed_hosts, lan_url
    from retinue.asgi import application

    if parent := multiprocessing.parent_process():
        Thread(target=_follow, args=(parent,), name="orphan-watch", daemon=True).start()
    get_resolver().url_patterns  # noqa: B018 (imports every view, so that no request waits for it)
    sys.setswitchinterval(0.001)  # or each of an action's queries may wait 5 ms behind a page
    gc.freeze()  # all this lives for ever, and each full collection would go through it again
    gc.set_threshold(YOUNG_OBJECTS)
    return application


def _follow(parent: multiprocessing.process.BaseProcess) -> None:
    """If the supervisor is killed outright, its workers must not keep the port."""
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)


def allow_open_files() -> int | None:
    """Each screen is a socket or two, and many systems start a process with room for 256."""
    if sys.platform == "win32":
        return None
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return None
    for wanted in (OPEN_FILES, hard, 10_240):  # the last is the most that macOS allows
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
            break
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]

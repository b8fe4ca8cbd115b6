"""A real Dask scheduler and two workers, each a process of its own, on loopback only."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import distributed


def wait_until(condition, seconds=300):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


@contextmanager
def loopback_cluster(folder, restarts=False, settings=()):
    """Without `restarts`, a worker that dies stays dead."""
    file = folder / "scheduler.json"
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parent), **dict(settings)}
    environment["PYTHONPATH"] += os.pathsep + os.environ.get("PYTHONPATH", str(folder))
    started = []

    def start(role, *words):
        command = [sys.executable, "-B", "-m", f"distributed.cli.dask_{role}", *words]
        command += ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        with (folder / f"{role}-{len(started)}.log").open("w") as log:
            process = subprocess.Popen(command, cwd=folder, env=environment, stderr=log)
        started.append(process)
        return process

    try:
        scheduler = start("scheduler", "--port", "0", "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        address = json.loads(file.read_text())["address"]
        options = ["--nthreads", "1", "--nanny" if restarts else "--no-nanny"]
        workers = [start("worker", address, *options, "--local-directory", folder) for _ in "ab"]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=300)
        yield SimpleNamespace(address=address, scheduler=scheduler, workers=workers)
    finally:
        for process in reversed(started):
            process.kill()
            process.wait()

"""Runs on the processes of this machine.

The standard library's pools hang, or fail every run, when one process dies. Here each process
has one run at a time, so its death fails that run alone.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator, Sequence
from multiprocessing.connection import Connection, wait

from .job import Job, Outcome, Run


def core_count() -> int:
    """Those that this process may use, which in a batch job are fewer than the machine's."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_locally(
    job: Job, runs: Sequence[Run], workers: int
) -> Generator[tuple[Run, Outcome], None, None]:
    """Yield each run as it finishes."""
    waiting = list(reversed(runs))
    busy: dict[object, _Worker] = {}

    def occupy(worker: _Worker) -> None:
        busy[worker.pipe] = worker
        worker.begin(waiting.pop())

    try:
        while waiting or busy:
            while waiting and len(busy) < workers:
                occupy(_Worker(job))
            for pipe in wait([worker.pipe for worker in busy.values()]):
                worker = busy[pipe]
                finished = worker.finish()
                if waiting and worker.process.is_alive():
                    occupy(worker)
                else:
                    busy.pop(pipe).end()
                yield finished
    finally:
        for worker in busy.values():
            worker.end()


class _Worker:
    def __init__(self, job: Job) -> None:
        self.pipe, theirs = multiprocessing.Pipe()
        # A forked process needs no pickle, so a function may come from a notebook.
        if sys.platform == "linux":
            context = multiprocessing.get_context("fork")
        else:
            context = multiprocessing.get_context("spawn")
        self.process = context.Process(target=_serve, args=(job, theirs))
        self.process.start()
        theirs.close()

    def begin(self, run: Run) -> None:
        self._run = run
        try:
            self.pipe.send(run)
        except OSError:
            self.process.kill()  # `finish` reports it.

    def finish(self) -> tuple[Run, Outcome]:
        try:
            return self._run, self.pipe.recv()
        except (EOFError, OSError):
            self.process.join()
            code = self.process.exitcode or 0
            how = f"status {code}" if code >= 0 else f"signal {-code}, {signal.strsignal(-code)}"
            return self._run, Outcome(failure=f"its process ended with {how}")

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def _serve(job: Job, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The sweep answers Ctrl-C for all.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    while True:
        outcome = job(pipe.recv())
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
        pipe.send(outcome)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

"""The file in which finished runs are kept: a line of JSON for the sweep, then one for each run."""

import fcntl
import json
import os
import time
import warnings
from typing import Any

from .._core import Error, physics_revision, version
from .._sources import Path
from .job import Outcome, Run
from .results import curves_of

FORMAT_VERSION = 1
_SECONDS_BETWEEN_SYNCS = 1.0


class Journal:
    """Lines are only ever added, so a crash can spoil at most the last."""

    def __init__(self, path: Path, identity: dict[str, Any]) -> None:
        self._name = os.fsdecode(path)
        self._file = open(path, "a+b")  # noqa: SIM115, for `close` closes it
        self._synced = time.monotonic()
        self.outcomes: dict[str, Outcome] = {}
        try:
            self._lock()
            self._read(identity)
        except BaseException:
            self._file.close()
            raise

    def add(self, run: Run, outcome: Outcome) -> None:
        entry = {**vars(run), **vars(outcome)}
        if not outcome.tables:
            del entry["tables"]
        self._write(entry)

    def close(self) -> None:
        with self._file:
            os.fsync(self._file.fileno())

    def _lock(self) -> None:
        try:
            fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise Error(f"{self._name}: another sweep is writing to it") from None
        except OSError:
            pass  # Some file systems of clusters have no locks.

    def _read(self, identity: dict[str, Any]) -> None:
        self._file.seek(0)
        content = self._file.read()
        *lines, unfinished = content.split(b"\n")
        head = {"carom_sweep": FORMAT_VERSION, "written_by": version, **identity}
        head["physics_revision"] = physics_revision
        if not lines and json.dumps(head).encode().startswith(unfinished):
            self._file.truncate(0)
            self._write(head)
            return
        self._check_head(lines[0] if lines else b"", identity)
        for number, line in enumerate(lines[1:], start=2):
            try:
                entry = json.loads(line)
                run = Run(entry["parameters"], entry["seed"])
                tables = {key: curves_of(key, it) for key, it in entry.get("tables", {}).items()}
                self.outcomes[run.key] = Outcome(dict(entry["results"]), entry["failure"], tables)
            except (ValueError, KeyError, TypeError, AttributeError):
                raise Error(
                    f"{self._name}: line {number} is damaged; delete it, and its run is done again"
                ) from None
        self._file.truncate(len(content) - len(unfinished))

    def _check_head(self, line: bytes, identity: dict[str, Any]) -> None:
        try:
            head = json.loads(line)
            is_newer = head["carom_sweep"] > FORMAT_VERSION
        except (ValueError, KeyError, TypeError):
            raise Error(f"{self._name}: this file does not hold the runs of a sweep") from None
        if is_newer:
            raise Error(f"{self._name}: it is from a newer carom, {head.get('written_by')}")
        for name, value in identity.items():
            if name == "code":
                self._check_code(head.get(name), value)
            elif head.get(name) != value:
                raise Error(
                    f"{self._name}: its runs are of another sweep, whose {name} is "
                    f"{head.get(name)!r}, not {value!r}; choose another file, or delete this one"
                )
        if (revision := head.get("physics_revision", 1)) != physics_revision:
            warnings.warn(
                f"{self._name}: it was begun with revision {revision} of the physics, and this is "
                f"{physics_revision}; its runs still count, so delete it to do them again",
                stacklevel=1,
            )

    def _check_code(self, kept: object, code: dict[str, str]) -> None:
        if not isinstance(kept, dict) or kept.keys() != code.keys():
            warnings.warn(
                f"{self._name}: it has no fingerprint of its function for this version of Python, "
                "so its runs count unchecked; delete it if the function has changed",
                stacklevel=1,
            )
        elif kept != code:
            raise Error(
                f"{self._name}: its runs are of another sweep, whose function had other code or "
                "used other values; choose another file, or delete this one. If its results still "
                'hold, set "code" to null in its first line'
            )

    def _write(self, entry: dict[str, Any]) -> None:
        self._file.write(json.dumps(entry).encode() + b"\n")
        self._file.flush()
        if time.monotonic() - self._synced > _SECONDS_BETWEEN_SYNCS:
            os.fsync(self._file.fileno())
            self._synced = time.monotonic()

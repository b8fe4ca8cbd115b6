"""A progress bar on standard error, which terminals and notebooks both redraw in place."""

import sys
import time
from datetime import timedelta

_WIDTH = 24
_SECONDS_BETWEEN_DRAWINGS = 0.1


def is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


class ProgressBar:
    def __init__(self, total: int, kept: int, shown: bool) -> None:
        self._total = total
        self._kept = self._done = kept
        self._failed = 0
        self._shown = shown
        self._began = self._drawn = time.monotonic()
        self._longest = 0
        self._draw()

    def count(self, failed: bool) -> None:
        self._done += 1
        self._failed += failed
        if time.monotonic() - self._drawn > _SECONDS_BETWEEN_DRAWINGS:
            self._draw()

    def close(self) -> None:
        self._draw(end="\n")

    def _draw(self, end: str = "") -> None:
        if not self._shown:
            return
        self._drawn = time.monotonic()
        filled = _WIDTH * self._done // self._total
        line = f"[{'#' * filled:<{_WIDTH}}] {self._done:,} of {self._total:,} runs"
        if self._failed:
            line += f", {self._failed:,} failed"
        if self._kept < self._done < self._total and not end:
            each = (self._drawn - self._began) / (self._done - self._kept)
            line += f", {timedelta(seconds=round(each * (self._total - self._done)))} left"
        self._longest = max(self._longest, len(line))
        print(f"\r{line:<{self._longest}}", end=end, file=sys.stderr, flush=True)

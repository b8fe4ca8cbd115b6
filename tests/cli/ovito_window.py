"""Works the OVITO that the variable OVITO names. conda-forge's has a window, but no Python."""

import contextlib
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Self

PATIENCE_SECONDS = 60
MAIN_WINDOW = "^Ovito"
# Places in the export dialog, and in the main window.
FRAME_RANGE, SELECT_ALL, OK = (30, 75), (531, 407), (457, 522)
FRAME_NUMBER, DATA_SOURCE, PROPERTY_NAME = (730, 881), (1210, 257), (1140, 524)
EXPRESSION_X, EXPRESSION_Y = (1140, 630), (1140, 653)


def xdotool(*arguments: object) -> str:
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS).stdout


def window_called(title: str) -> str:
    return xdotool("search", "--onlyvisible", "--limit", 1, "--name", title).strip()


class Ovito:
    """An open file. OVITO does its work in the background, so each step waits for it to rest."""

    def __init__(self, file: Path) -> None:
        self.folder = file.parent
        home = {"HOME": str(self.folder), "XDG_CONFIG_HOME": str(self.folder / "settings")}
        self.log = self.folder / "ovito.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [os.environ["OVITO"], file.name],
                cwd=self.folder,
                env=os.environ | home | {"QT_QPA_PLATFORM": "xcb"},
                stderr=log,
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def repeat_until(self, what: str, attempt: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not attempt():
            if (status := self.process.poll()) is not None:
                raise AssertionError(f"OVITO ended with {status}: {self.log.read_text()}")
            if time.monotonic() > deadline:
                raise AssertionError(f"waited in vain for {what}: {self.log.read_text()}")
            time.sleep(0.02)

    def focus(self, title: str) -> str:
        self.repeat_until(title, lambda: window_called(title))
        window = window_called(title)
        xdotool("windowfocus", "--sync", window)
        self.settle()
        return window

    def export(self, name: str) -> None:
        """Exports all properties of all frames as XYZ."""
        self.focus(MAIN_WINDOW)
        xdotool("key", "ctrl+e")
        self.focus("^Export Data")
        xdotool("key", "alt+t", "x", "alt+n", "ctrl+a")
        self.enter(name)
        dialog = self.focus("^Data Export Settings")
        for place in [FRAME_RANGE, SELECT_ALL, OK]:
            self.click(dialog, place)
        self.repeat_until(name, (self.folder / name).exists)
        self.settle()

    def compute_velocity(self, x: str, y: str) -> None:
        """Adds the modifier Compute property, with these expressions and a z of 0."""
        window = self.focus(MAIN_WINDOW)
        xdotool("windowsize", "--sync", window, 1280, 900, "key", "ctrl+p")
        self.enter("Compute property")
        for place, text in [(PROPERTY_NAME, "Velocity"), (EXPRESSION_X, x), (EXPRESSION_Y, y)]:
            # These fields complete and reset what is being typed, so it is pasted from a plain one.
            self.click(window, FRAME_NUMBER)
            xdotool("key", "ctrl+a", "type", text)
            xdotool("key", "ctrl+a", "ctrl+x")
            self.click(window, place)
            xdotool("key", "ctrl+a", "ctrl+v")
            self.enter("")
        # A text field would keep the shortcuts to itself.
        self.click(window, DATA_SOURCE)

    def click(self, window: str, place: tuple[int, int]) -> None:
        xdotool("mousemove", "--window", window, *place, "click", 1)
        self.settle()

    def enter(self, text: str) -> None:
        xdotool("type", text)
        self.settle()
        xdotool("key", "Return")
        self.settle()

    def settle(self) -> None:
        """Waits until all threads have slept for a while, as they do between a cursor's blinks."""

        def is_idle() -> bool:
            before = self.activity()
            time.sleep(0.1)
            return self.activity() == before and all(state == "S" for state, *_ in before)

        # Some of its updates start from timers.
        for _ in range(3):
            self.repeat_until("OVITO to rest", is_idle)

    def activity(self) -> list[tuple[str, ...]]:
        """The state of each thread, and the time that it has run."""
        threads = []
        for status in Path(f"/proc/{self.process.pid}/task").glob("*/stat"):
            with contextlib.suppress(OSError):  # The thread has just ended.
                fields = status.read_text().rpartition(")")[2].split()
                threads.append((fields[0], *fields[11:13]))
        return threads

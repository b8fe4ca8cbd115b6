"""Pictures of a world, and animations of its future."""

import base64
import math
import numbers
import os
from typing import TYPE_CHECKING, Any, Literal

from . import _core
from ._core import Error
from ._sources import Path, file_name

if TYPE_CHECKING:
    from ._world import World

Coloring = Literal["speed", "own", "sleep"]

MOST_FRAMES = 10_000
MOST_FPS = 50
"""Browsers slow down a faster GIF."""


class Animation:
    """A film of `World.animate`. A notebook plays it, with no script and no other file."""

    def __init__(self, start: "World", plan: dict[str, Any]) -> None:
        self._start = start
        self._plan = plan
        gif, top_speed = start._core.film(plan, False)
        self.gif: bytes = gif
        """The bytes of a GIF file that loops."""
        self.top_speed: float = top_speed
        """The speed that the last colour stands for. The first stands for rest."""
        self.frames: int = plan["frames"]
        """The first is at the world's time, and the last at `until`."""

    def save(self, path: Path) -> None:
        """Write a .gif, an .html page that needs no other file, or with ffmpeg an .mp4."""
        name = file_name(path)
        extension = os.path.splitext(name)[1].lower()
        if extension == b".gif":
            content = self.gif
        elif extension == b".html":
            head = '<!DOCTYPE html>\n<html lang="en"><meta charset="utf-8"><title>carom</title>\n'
            content = f"{head}{self._repr_html_()}\n</html>\n".encode()
        elif extension == b".mp4":
            if self._plan["width"] % 2 or self._plan["height"] % 2:
                raise Error("an MP4 needs an even width and height")
            content, _ = self._start._core.film(self._plan, True)
        else:
            raise Error(f"{os.fsdecode(name)}: end the name with .gif, .html or .mp4")
        _core.write_file(name, content)

    def _times(self) -> str:
        return f"time {self._start.time:.6g} to {self._plan['until']:.6g}"

    def _legend(self) -> str:
        if self._plan["color"] != "speed":
            return ""
        bar = "".join(
            f'<span style="color:{color}">&#9608;&#9608;</span>'
            for color in _core.Session.speed_colors()
        )
        return f" &middot; speed 0 {bar} {self.top_speed:.3g}"

    def _repr_html_(self) -> str:
        source = f"data:image/gif;base64,{base64.b64encode(self.gif).decode()}"
        return (
            f'<figure style="margin:0"><img alt="The balls from {self._times()}" '
            f'style="max-width:100%" src="{source}">'
            f'<figcaption style="font:13px sans-serif">{self._times()}{self._legend()}</figcaption>'
            "</figure>"
        )

    def __repr__(self) -> str:
        return f"<carom.Animation: {self.frames} frames, {self._times()}, {len(self.gif):,} bytes>"


def can_draw() -> bool:
    return hasattr(_core.Session, "png")


def look_of(width: int, height: int, color: str, **switches: bool) -> dict[str, Any]:
    if not can_draw():
        raise RuntimeError("carom was built without GLM, libpng and cgif, so it can't draw")
    if not all(
        isinstance(side, numbers.Integral) and 16 <= side <= 8192 for side in (width, height)
    ):
        raise Error(f"width and height must be from 16 to 8192, not {width} and {height}")
    if color not in ("speed", "own", "sleep"):
        raise Error(f'color must be "speed", "own" or "sleep", not {color!r}')
    flags = {name: bool(value) for name, value in switches.items()}
    return {"width": int(width), "height": int(height), "color": color, **flags}


def timing_of(seconds: float, fps: float, top_speed: float | None) -> dict[str, Any]:
    _require_above("seconds", seconds, 0)
    _require_above("fps", fps, 0)
    if top_speed is not None:
        _require_above("top_speed", top_speed, 0)
    if not 1 <= fps <= MOST_FPS:
        raise Error(f"fps must be from 1 to {MOST_FPS}, not {fps}")
    if seconds * fps > MOST_FRAMES:
        raise Error(f"an animation has at most {MOST_FRAMES:,} frames, not {seconds * fps:,.0f}")
    return {"frames": max(round(seconds * fps), 2), "fps": fps, "top_speed": top_speed}


def end_of(until: object, now: float) -> float:
    return _require_above("until", until, now)


def _require_above(name: str, value: object, least: float) -> float:
    if not isinstance(value, numbers.Real) or not least < float(value) < math.inf:
        raise Error(f"{name} must be a number above {least:.9g}, not {value!r}")
    return float(value)

"""The library's messages, in Python's terms."""

import re
import sys
import warnings
from types import FrameType

_FLAG = re.compile(
    r"(?<!\S)--(box|periodic|gravity|restitution|radius|separate|columns|frame|wall-temperature"
    r"|shear-rate)\b"
)


def with_keywords(message: str) -> str:
    """The readers name flags of the command line, which here are keywords of `load`."""
    message = message.replace("`carom scenes`", "carom.scenes()")
    message = _FLAG.sub(lambda flag: f"load(..., {flag[1].replace('-', '_')}=...)", message)
    return message.replace("separate=...", "separate=True")


_RUN_FLAG = re.compile(r"(?<!\S)--([a-z]+(?:-[a-z]+)*)(?![\w.])")


def with_run_keywords(message: str) -> str:
    """The flags of `carom run` are keywords of `World.run`, or names of its tables."""
    message = _RUN_FLAG.sub(lambda flag: flag[1].replace("-", "_"), message)
    return message.replace("the scene's time", "the world's time")


def warn(message: str) -> None:
    """Warn at the line that called the package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").startswith("carom."):
        frame = frame.f_back
        level += 1
    warnings.warn(with_keywords(without_file(message)), stacklevel=level)


DICT_NAME = "<dict>.json"
"""A dict reaches the readers as a JSON file of one line, with this name."""


def without_file(message: str) -> str:
    """Drop the name and the line of that file."""
    if not message.startswith(DICT_NAME):
        return message
    message = re.sub(rf"(?m)^{re.escape(DICT_NAME)}: (line 1: )?", "", message)
    message = message.replace("line 1 makes", "an earlier vector makes")
    return message.replace(", on line 1,", "").replace(" on line 1", "")

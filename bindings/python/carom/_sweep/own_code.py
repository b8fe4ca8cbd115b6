"""Tells the user's own code from installed libraries, which every machine of a sweep has."""

import importlib.machinery
import sys
import sysconfig
from pathlib import Path
from types import ModuleType

_PACKAGE_FOLDERS = {"site-packages", "dist-packages"}


def own_modules() -> dict[str, ModuleType]:
    """Those now imported. A package with a compiled part is a library, wherever it lies."""
    files = {
        name: file
        for name, module in list(sys.modules.items())
        if type(module) is ModuleType and isinstance(file := vars(module).get("__file__"), str)
    }
    extensions = tuple(importlib.machinery.EXTENSION_SUFFIXES)
    compiled = {_package_of(name) for name, file in files.items() if file.endswith(extensions)}
    standard = sysconfig.get_path("stdlib")
    return {"__main__": sys.modules["__main__"]} | {
        name: sys.modules[name]
        for name, file in files.items()
        if _package_of(name) not in compiled
        and _PACKAGE_FOLDERS.isdisjoint(Path(file).parts)
        and not Path(file).is_relative_to(standard)
    }


def _package_of(name: str) -> str:
    return name.partition(".")[0]

"""The keywords of the Python package: their types, and their help."""

from table import Field, Table
from text import NOTICE, Lines, explained, wrapped

PREAMBLE = '''"""The keywords of balls and obstacles. `None` gives a keyword its default."""

from __future__ import annotations

{}

from numpy.typing import ArrayLike'''


def help_on(name: str, text: str) -> list[str]:
    return wrapped(text, f"    {name:17} ", " " * 22)


def typed_dict(name: str, base: str, keys: list[Field], more_help: list[str]) -> Lines:
    yield from ("", "", f"class {name}({base}, total=False):", '    """The keywords:', "")
    yield from (line for key in keys for line in help_on(key.name, explained(key)))
    yield from (*more_help, '    """', "")
    for key in keys:
        spelt = "ArrayLike" if key.is_list else key.type.python
        yield f"    {key.name}: {spelt}" + " | None" * (not key.required)


def classes(table: Table) -> Lines:
    shapes = ["", "    The types:", ""]
    shapes += [line for each in table.shape_meanings.items() for line in help_on(*each)]
    for name in ("Ball", "Obstacle"):
        keys = table.structs[f"{name}Def"].members + (table.labels if name == "Ball" else [])
        more_help = shapes if name == "Obstacle" else []
        optional = [key for key in keys if not key.required]
        required = [key for key in keys if key.required]
        yield from typed_dict(f"Optional{name}Keys", "TypedDict", optional, more_help)
        yield from typed_dict(f"{name}Keys", f"Optional{name}Keys", required, [])
    yield from typed_dict("MotionKeys", "TypedDict", table.structs["Motion"].members, [])


def keywords(table: Table) -> Lines:
    lines = list(classes(table))
    imports = "from typing import TypedDict"
    if any("Mapping[" in line for line in lines):
        imports = "from collections.abc import Mapping\nfrom typing import Any, TypedDict"
    yield from (f"# {NOTICE}", PREAMBLE.format(imports), *lines, "", "", "BALL_VECTORS = {")
    for key in table.structs["BallDef"].members:
        if key.type.name in ("vector", "spin"):
            yield f'    "{key.name}": "{key.type.name}",'
    yield "}"

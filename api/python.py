"""The keywords of the Python package: their types, and their help."""

from table import Field, Struct, Table, Type
from text import NOTICE, Lines, explained, wrapped

PREAMBLE = '''"""The keywords of balls, obstacles and joints. `None` gives a keyword its default."""

from __future__ import annotations

{}

from numpy.typing import ArrayLike'''

MESH_FILE = Field(
    name="file",
    type=Type(name="path", python="str | bytes | PathLike[str] | PathLike[bytes]"),
    is_optional=True,
    is_list=False,
    meaning="An OBJ, STL or glTF file, in place of `vertices` and `triangles`.",
)


def help_on(name: str, text: str) -> list[str]:
    return wrapped(text, f"    {name:17} ", " " * 22)


def inner_keys(key: Field) -> str:
    if not isinstance(key.type, Struct) or key.type.python == "int":
        return ""
    return f" A dict with {', '.join(f'`{each.name}`' for each in key.type.members)}."


def typed_dict(name: str, base: str, keys: list[Field], more_help: list[str]) -> Lines:
    yield from ("", "", f"class {name}({base}, total=False):", '    """The keywords:', "")
    yield from (
        line for key in keys for line in help_on(key.name, explained(key) + inner_keys(key))
    )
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
        if name == "Obstacle":
            keys.insert([key.name for key in keys].index("triangles") + 1, MESH_FILE)
        optional = [key for key in keys if not key.required]
        required = [key for key in keys if key.required]
        yield from typed_dict(f"Optional{name}Keys", "TypedDict", optional, more_help)
        yield from typed_dict(f"{name}Keys", f"Optional{name}Keys", required, [])
    joint = table.structs["JointDef"].members
    ends = [key for key in joint if key.required or key.may_be_none]
    others = [key for key in joint if key not in ends]
    yield from typed_dict("OptionalJointKeys", "TypedDict", others, [])
    yield from typed_dict("JointKeys", "OptionalJointKeys", ends, [])
    yield from typed_dict("MotionKeys", "TypedDict", table.structs["Motion"].members, [])


def keywords(table: Table) -> Lines:
    lines = list(classes(table))
    imports = "from os import PathLike\nfrom typing import TypedDict"
    if any("Mapping[" in line for line in lines):
        imports = "from collections.abc import Mapping\n" + imports.replace(
            "TypedDict", "Any, TypedDict"
        )
    yield from (f"# {NOTICE}", PREAMBLE.format(imports), *lines, "", "", "BALL_VECTORS = {")
    for key in table.structs["BallDef"].members:
        if key.type.name in ("vector", "spin", "orientation"):
            yield f'    "{key.name}": "{key.type.name}",'
    yield "}"

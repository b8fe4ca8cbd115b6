"""The types of the npm package, and where WebAssembly's memory has each field."""

import re
from collections.abc import Iterator

from c import count_of, has_flag, members, size_of, uses_unset
from table import Enum, Field, Struct, Table, Type
from text import NOTICE, Lines, block_comment, explained, wrapped

# What a world gives back for these: see src/types.ts.
GIVEN = {
    "BallDef": "Ball",
    "ObstacleDef": "Obstacle",
    "WorldDef": "Definition",
    "Box": "Box",
    "JointDef": "Joint",
    "Steering": "PresentSteering",
}


def camel(text: str) -> str:
    return re.sub(r"_([a-z])", lambda found: found[1].upper(), text)


def declare_field(struct: Struct, field: Field) -> Lines:
    type = field.type
    spelt = (type.ts_result or type.ts) if struct.result else type.ts
    if isinstance(type, Enum) and type.is_set and not struct.result:
        spelt = f'{spelt} | readonly {spelt}[] | "all"'
    spelt = f"readonly {spelt}[]" if field.is_list else spelt + " | null" * field.is_optional
    spelt += " | FlatList" * field.shared + " | null" * (field.may_be_none and not struct.result)
    may_lack = type.name == "Thing" or field.may_be_none
    is_there = field.required is True or (struct.result and not may_lack)
    yield from block_comment(camel(explained(field)), "  ", "/**")
    yield f"  {camel(field.name)}{'' if is_there else '?'}: {spelt};"


def types(table: Table) -> Lines:
    yield f"// {NOTICE}"
    yield "// The plain objects that go into a world and come out of it. `null` unsets a field."
    names = "BallId FlatList JointId OrientationLike Spin Thing TriangleLike Vec VecLike"
    yield from ("import type {", *(f"  {name}," for name in names.split()), '} from "./types.js";')
    for enum in table.enums.values():
        yield from ("", "// prettier-ignore", f"export type {enum.name} =")
        for index, (name, meaning) in enumerate(enum.values.items(), 1):
            yield from block_comment(camel(meaning), "  ", "/**")
            yield f'  | "{camel(name)}"' + ";" * (index == len(enum.values))
    for struct in table.structs.values():
        if struct.js in ("own", "none"):
            continue
        yield from ("", *block_comment(camel(struct.meaning), "", "/**"))
        yield f"export interface {struct.ts} {{"
        for field in struct.flat_fields + (table.labels if struct.name == "BallDef" else []):
            yield from () if "js" in field.skip else declare_field(struct, field)
        yield "}"


def coder(type: Type) -> str:
    """The `Field` of src/frame.ts that reads and writes it."""
    return camel(type.noun) if isinstance(type, Enum | Struct) else f"fields.{type.js}"


def place_fields(struct: Struct, start: int = 0) -> Iterator[str]:
    offsets = {}
    for member in members(struct):
        offsets[member.name] = start
        start += member.size
    for field in struct.fields:
        code, offset = coder(field.type), offsets[count_of(field) if field.is_list else field.name]
        if field.inline and isinstance(field.type, Struct):
            yield from place_fields(field.type, offset)
            continue
        if field.shared:
            code = f"meshLists.{camel(field.name)}"
        elif (struct.name, field.name) == ("ObstacleDef", "points"):
            code = f"fields.points(obstacleType, {offsets['type'] - offset})"
        elif field.is_list:
            code = f"fields.list({code})"
        elif uses_unset(field):
            code = "fields.optional"
        elif field.may_be_none:
            code = f"handles.orNone({code})"
        elif not field.flagged:
            code = f"fields.unlessEmpty({code})"
        more = f", flagOffset: {offsets[f'has_{field.name}']}" if has_flag(field) else ""
        more += ", required: true" * (field.required is True and not struct.result)
        if "js" not in field.skip:
            yield f"  {camel(field.name)}: {{ field: {code}, offset: {offset}{more} }},"


def layouts(table: Table) -> Lines:
    yield from (f"// {NOTICE}", "// The structs of the C API, as they lie in a module's memory.")
    yield 'import * as fields from "./fields.js";'
    yield 'import * as handles from "./handles.js";'
    yield 'import * as meshLists from "./mesh-lists.js";'
    yield 'import type * as Api from "./types.js";'
    for enum in table.enums.values():
        names = ", ".join(f'"{camel(name)}"' for name in enum.values)
        make = f"fields.{'choices' if enum.is_set else 'choice'}<Api.{enum.name}>"
        yield from ("", "// prettier-ignore", f"export const {coder(enum)} = {make}([")
        yield from (*wrapped(f"{names},", "  ", "  "), "]);")
    for struct in table.structs.values():
        if struct.js == "none":
            continue
        given = struct.ts if struct.result else GIVEN.get(struct.name)
        make = f"fields.struct<Api.{given}>" if given else "fields.struct"
        defaults = "undefined" if struct.result else f'"{struct.c}_default"'
        make += f"({size_of(struct)}, {defaults}, {{"
        if struct.js == "own":
            make = f"handles.{coder(struct)}({size_of(struct)}, {{"
        yield from ("", f"export const {coder(struct)} = {make}", *place_fields(struct), "});")

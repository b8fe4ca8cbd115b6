"""The structs of C, and which of their members is which field in C++."""

from typing import NamedTuple

from cpp import source
from table import Enum, Field, Struct, Table, Type
from text import NOTICE, Lines, block_comment, commented, explained


class Member(NamedTuple):
    """A member of a C struct. Its size is for 32-bit pointers, as in WebAssembly."""

    type: str
    name: str
    size: int
    remark: str = ""

    def declaration(self) -> str:
        item, bracket, length = self.type.partition("[")
        return f"{item} {self.name}{bracket}{length};"


def uses_unset(field: Field) -> bool:
    """Whether CAROM_UNSET can stand for no value, since it is not among those allowed."""
    if not field.is_optional or field.type.name != "number" or field.range is None:
        return False
    return isinstance(field.range, str) or field.range[0] >= 0


def has_flag(field: Field) -> bool:
    return field.is_optional and field.flagged and not uses_unset(field)


def count_of(field: Field) -> str:
    return field.count or f"{field.name.removesuffix('s')}_count"


def prefix(enum: Enum) -> str:
    return f"CAROM_{enum.snake.removesuffix('_type').upper()}_"


def is_wide(type: Type) -> bool:
    """Whether it starts at a multiple of 8 bytes."""
    if isinstance(type, Struct):
        return any(each.is_list or is_wide(each.type) for each in type.fields)
    return type.align == 8


def size_of(type: Type) -> int:
    return sum(each.size for each in members(type)) if isinstance(type, Struct) else type.size


def members(struct: Struct) -> list[Member]:
    """The wide ones, the narrow ones, and then the lists. So no compiler has to pad them."""
    wide: list[Member] = []
    narrow: list[Member] = []
    lists: list[Member] = []
    for field in struct.fields:
        name, type, remark = field.name, field.type, explained(field)
        if field.is_list:
            lists.append(Member("size_t", count_of(field), 4))
            lists.append(Member(f"const {type.c}*", name, 4, remark))
            continue
        if isinstance(type, Enum):
            remark = f"{remark} See {prefix(type)}...".strip()
        remark += " Corners of zero unset it." * (not field.flagged)
        spelt = "carom_optional" if uses_unset(field) else type.c
        (wide if is_wide(type) else narrow).append(Member(spelt, name, size_of(type), remark))
        if has_flag(field):
            narrow.append(Member("carom_bool", f"has_{name}", 4, f"Whether `{name}` is set."))
    if is_wide(struct) and sum(each.size for each in narrow) % 8:
        narrow.append(Member("uint32_t", "padding", 4))
    return wide + narrow + lists


def structs_header(table: Table) -> Lines:
    yield from (
        f"/* {NOTICE} */",
        "/* The enumerations and structs of carom.h, which includes this. */",
    )
    yield from ("/* clang-format off */", "#ifndef CAROM_STRUCTS_H", "#define CAROM_STRUCTS_H")
    yield from ("", "#include <carom/values.h>")
    for enum in table.enums.values():
        rows = [
            (f"{prefix(enum)}{name.upper()} = {1 << index if enum.is_set else index},", meaning)
            for index, (name, meaning) in enumerate(enum.values.items())
        ]
        if enum.is_set:
            rows.append((f"{prefix(enum)}ALL = {2 ** len(rows) - 1},", "Join some with |."))
        yield from ("", "enum {", *commented(rows, in_c=True), "};")
    for struct in table.structs.values():
        yield from ("", *block_comment(struct.meaning), f"typedef struct {struct.c} {{")
        yield from commented([(m.declaration(), m.remark) for m in members(struct)], in_c=True)
        yield f"}} {struct.c};"
    yield from ("", "#endif")


def copy(field: Field) -> str:
    name = field.name
    if field.is_list:
        return f'copy.list("{name}", c.{name}, c.{count_of(field)}, cpp.{name});'
    if has_flag(field):
        return f'copy.flagged("{name}", c.has_{name}, c.{name}, cpp.{name});'
    return f'copy("{name}", c.{name}, {"cpp" if field.inline else f"cpp.{name}"});'


def copies(table: Table) -> Lines:
    for enum in table.enums.values():
        most = prefix(enum) + ("ALL" if enum.is_set else list(enum.values)[-1].upper())
        wanted = f"{'a set' if enum.is_set else 'one'} of {prefix(enum)}..."
        yield from ("", f"constexpr Choices choices_of({enum.name} /*any*/) {{")
        yield from (f'    return {{{most}, "{wanted}"}};', "}")
    for struct in table.structs.values():
        yield from ("", f"void fields(auto& copy, Is<{struct.c}> auto& c, auto& cpp) {{")
        yield from (f"    {copy(each)}" for each in struct.fields if "cpp" not in each.skip)
        yield "}"


def copies_header(table: Table) -> Lines:
    about = "Which member of a C struct is which field in C++. `copy` is a `FromC` or a `ToC`."
    includes = ['"c_api/boundary.hpp"', "", "<carom/options.hpp>"]
    return source(about, includes, "carom::c_api", copies(table))

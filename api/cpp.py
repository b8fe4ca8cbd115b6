"""The public structs of C++, and the lists of their fields that the library walks."""

import math

from table import Enum, Field, Struct, Table
from text import ALL_BITS, NOTICE, Lines, commented, literal, wrapped

STANDARD_HEADERS = ("array", "cstddef", "cstdint", "limits", "optional", "vector")


def source(about: str, includes: list[str], namespace: str, body: Lines) -> Lines:
    """Each part of `body` starts with an empty line."""
    yield from (f"// {NOTICE}", *wrapped(about, "// ", "// "), "// clang-format off")
    yield from ("#pragma once", "", *(each and f"#include {each}" for each in includes))
    yield from ("", f"namespace {namespace} {{", *body, "", f"}} // namespace {namespace}")


def template(struct: Struct) -> str:
    return "template <int D> " * struct.has_dimensions


def default(field: Field) -> str:
    """Empty if it is `{}`."""
    if field.default is None:
        return "" if field.is_optional or field.is_list else field.type.zero
    if field.default == math.inf:
        most = "infinity" if field.type.cpp == "double" else "max"
        return f"std::numeric_limits<{field.type.cpp}>::{most}()"
    return "all_groups" if field.default == ALL_BITS else literal(field.default)


def declare_member(field: Field) -> tuple[str, str]:
    many = "SharedList<{}>" if field.shared else "std::vector<{}>"
    holder = "std::optional<{}>" if field.is_optional else many if field.is_list else "{}"
    value = f" = {default(field)}" if default(field) else "{}"
    remark = f"{field.meaning} Required.".strip() if field.required is True else field.meaning
    return f"{holder.format(field.type.cpp)} {field.name}{value};", remark


def declare_struct(struct: Struct) -> Lines:
    yield from ("", *wrapped(struct.meaning, "/// ", "/// "))
    yield f"{template(struct)}struct {struct.name} {{"
    yield from commented([declare_member(each) for each in struct.members])
    yield from ("", f"    bool operator==(const {struct.name}&) const = default;", "};")


def declare_enum(enum: Enum) -> Lines:
    rows = [
        (f"{name} = 1U << {bit}U," if enum.is_set else f"{name},", meaning)
        for bit, (name, meaning) in enumerate(enum.values.items())
    ]
    if not enum.is_set:
        yield from ("", f"enum class {enum.name} : std::uint8_t {{", *commented(rows), "};")
        return
    yield from ("", "/// One value, or a set of them joined with `|`.")
    yield f"enum class {enum.name} : std::uint32_t {{"
    yield from commented([("none = 0,", ""), *rows, (f"all = (1U << {len(rows)}U) - 1,", "")])
    yield from ("};", "", f"constexpr {enum.name} operator|({enum.name} a, {enum.name} b) {{")
    bits = "static_cast<std::uint32_t>"
    yield from (f"    return static_cast<{enum.name}>({bits}(a) | {bits}(b));", "}")


def declarations(table: Table, header: str) -> Lines:
    if header == "definitions":
        yield from ("", "/// The `mask` that collides with every `group`.")
        yield f"inline constexpr std::uint32_t all_groups = {ALL_BITS:#x};"
        yield from ("", "/// Indices into the `vertices` of a mesh.")
        yield "using Triangle = std::array<std::uint32_t, 3>;"
    for enum in table.enums.values():
        yield from declare_enum(enum) if enum.header == header else ()
    for struct in table.declared_in(header):
        yield from declare_struct(struct)
    if names := [struct.name for struct in table.declared_in(header) if struct.has_dimensions]:
        yield ""
        yield "// GCC 12 crashes on some designated initializers unless it has worked these out."
        yield from (f"static_assert(noexcept({n}<2>{{}}) && noexcept({n}<3>{{}}));" for n in names)
        yield from ("", *(f"using {name}{d} = {name}<{d}>;" for name in names for d in (2, 3)))


def public_header(table: Table, header: str) -> Lines:
    """Each includes the one before it."""
    order = list(table.headers)
    before = order[: order.index(header)][-1:] or ["quaternion", "shared_list", "vec"]
    includes = [*(f"<carom/{name}.hpp>" for name in before), ""]
    includes += [f"<{name}>" for name in STANDARD_HEADERS]
    return source(table.headers[header], includes, "carom", declarations(table, header))


def visit(struct: Struct, field: Field) -> str:
    options = [f"not_in_{place}" for place in ("hash", "resume") if place in field.skip]
    if (field.tag or 0) > struct.hashed_tags and "hash" not in field.skip:
        options.append("in_hash_if_set")
    known = [str(field.tag), *([" | ".join(options)] if options else [])]
    values = [f'"{field.name}"']
    if isinstance(field.range, str):
        values.append(f"allowed::{field.range}")
    elif field.range:
        values.append("{{{:g}, {:g}}}".format(*field.range))
    return f"visit(Field<{', '.join(known)}>{{{', '.join(values)}}}, &T::{field.name});"


def lists(table: Table) -> Lines:
    for enum in table.enums.values():
        array = f"std::array<std::string_view, {len(enum.values)}>"
        yield from ("", f"inline constexpr {array} {enum.snake}_names{{")
        yield from wrapped(", ".join(f'"{name}"' for name in enum.values) + "};", "    ", "    ")
        yield f"constexpr auto& names_of(Of<{enum.name}>) {{ return {enum.snake}_names; }}"
    for struct in table.structs.values():
        if tagged := [each for each in struct.members if each.tag]:
            yield ""
            yield f"{template(struct)}void visit_fields(Of<{struct.cpp}>, const auto& visit) {{"
            yield f"    using T = {struct.cpp};"
            yield from (*(f"    {visit(struct, each)}" for each in tagged), "}")
    yield from ("", "/// The keys of one shape that have a range.")
    yield "template <int D> void visit_ranges(const ObstacleDef<D>& obstacle, const auto& visit) {"
    yield "    using T = ObstacleDef<D>;"
    for name, keys in table.shapes.items():
        for key in filter(lambda key: key.range, keys):
            yield f"    if (obstacle.type == ObstacleType::{name})"
            yield f"        {visit(table.structs['ObstacleDef'], key)}"
    yield "}"


def lists_header(table: Table) -> Lines:
    about = "The names of the enumerations' values, and the fields of the structs that are saved."
    includes = ['"fields/field.hpp"', "", "<carom/options.hpp>"]
    return source(about, includes, "carom::detail", lists(table))


def shapes_header(table: Table) -> Lines:
    first, *others = table.shapes
    body = ["", "auto with_shape(ObstacleType type, const auto& use) {", "    switch (type) {"]
    body += [f"    case ObstacleType::{name}: return use({name.title()}{{}});" for name in others]
    body += [f"    default: return use({first.title()}{{}});", "    }", "}"]
    includes = [f'"shapes/{name}.hpp"' for name in sorted(table.shapes)]
    return source("The closed set of shapes.", includes, "carom::detail", iter(body))

"""The keys of a scene file and the columns of a table, as lists in C++."""

from cpp import default, source, template
from table import Field, Struct, Table
from text import WIDTH, Lines

# What the reader fills for these, and where in that the struct is.
HOLDERS = {
    "WorldDef": ("SceneObject<D>", "scene", "scene.settings.world"),
    "BallDef": ("BallObject<D>", "object", "object.ball"),
    "Source": ("SourceObject<D>", "object", "object.source"),
}
# The fields that their holder has beside the struct, since they come with a label.
LABELLED = {("WorldDef", "sources"), ("Source", "ball")}

POURED_BALL = """
template <int D> void for_each_key(PouredBall<D>& poured, auto&& key) {
    key("position", Defaulted{poured.ball.position}, Need::optional);
    for_each_key(static_cast<BallObject<D>&>(poured), [&](auto name, auto&& field, Need need) {
        if (std::string_view(name) != "position") key(name, field, need);
    });
}"""


def holder(struct: Struct) -> tuple[str, str, str]:
    return HOLDERS.get(struct.name, (struct.cpp, struct.noun, struct.noun))


def value(struct: Struct, field: Field) -> str:
    _, outer, inner = holder(struct)
    if (struct.name, field.name) in LABELLED:
        return f"{outer}.{field.name}"
    return f"{outer}.{field.member}" if field.member else f"{inner}.{field.name}"


def key(struct: Struct, field: Field, shape: str = "") -> str:
    given = value(struct, field)
    indent = " " * (8 if shape else 4)
    if field.type.name in ("spin", "orientation"):
        given = f"{field.type.name.title()}<{'D' if struct.has_dimensions else 3}>{{{given}}}"
    elif field.type.name == "pair":
        given = f"{'Optional' * field.is_optional}Pair{{{given}}}"
    elif (shape, field.name) == ("lathe", "points"):
        given = f"Profile<D>{{{given}}}"
    elif field.default is not None:
        given = f"Defaulted{{{given}, {default(field)}}}"
    elif not (field.required or field.shown or field.is_optional or field.is_list):
        given = f"Defaulted{{{given}}}"
    need = "required" if field.required else "shown" if field.shown else "optional"
    line = f'{indent}key("{field.name}", {given}, Need::{need});'
    return line if len(line) <= WIDTH else line.replace(" Need::", f"\n{indent}    Need::")


def key_lists(table: Table) -> Lines:
    for struct in table.in_scenes:
        held, name, _ = holder(struct)
        yield from ("", f"{template(struct)}void for_each_key({held}& {name}, auto&& key) {{")
        for field in table.keys(struct):
            yield key(struct, field)
            if field.type.name != "ObstacleType":
                continue
            for shape, keys in table.shapes.items():
                yield f"    if ({value(struct, field)} == ObstacleType::{shape}) {{"
                yield from (*(key(struct, each, shape) for each in keys), "    }")
        yield "}"
        if struct.name == "BallDef":
            yield from POURED_BALL.splitlines()


def keys_header(table: Table) -> Lines:
    about = "The keys of a JSON scene, in the order in which they are written."
    return source(about, ['"scene/scene_objects.hpp"'], "carom::formats", key_lists(table))


def column_list(table: Table) -> Lines:
    ball = table.structs["BallDef"]
    yield from ("", "using Components = std::array<std::string_view, 3>;")
    yield "using QuaternionParts = std::array<std::string_view, 4>;"
    visits = []
    for field in table.keys(ball):
        if field.type.name == "orientation":
            names = ", ".join(f'"{field.columns}{part}"' for part in "xyzw")
            yield f"inline constexpr QuaternionParts {field.name}_fields{{{names}}};"
            visits += [
                f'visit("{field.columns}{part}", {value(ball, field)}.{part});' for part in "xyzw"
            ]
            continue
        if field.type.name not in ("vector", "spin"):
            visits.append(f'visit("{field.name}", {value(ball, field)});')
            continue
        stem = f"{field.name}_" if field.columns is None else field.columns
        names = f"{field.name}_fields"
        yield f'inline constexpr Components {names}{{"{stem}x", "{stem}y", "{stem}z"}};'
        visits.append(f"visit_vector({names}, {value(ball, field)});")
    yield from ("", "/// Calls `visit(name, field)` with each number, flag, colour and text.")
    yield "template <int D> void for_each_field(BallObject<D>& object, auto&& visit) {"
    yield "    const auto visit_vector = [&]<int N>(const Components& names, Vec<N>& vector) {"
    yield "        for (int axis = 0; axis < N; ++axis) visit(names[axis], vector[axis]);"
    yield from ("    };", *(f"    {each}" for each in visits), "}")


def columns_header(table: Table) -> Lines:
    includes = ['"scene/scene_objects.hpp"', "", "<array>", "<string_view>"]
    about = "A ball as a row of single values, for tables and XYZ files."
    return source(about, includes, "carom::formats", column_list(table))

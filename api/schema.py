"""The JSON Schema of a scene file."""

import json
from typing import Any

from table import Field, Struct, Table, Type
from text import NOTICE, Lines

Json = dict[str, Any]

MESH_FILE = (
    "An OBJ, STL or glTF file, relative to the scene, in place of `vertices` and `triangles`."
)


def of_type(type: Type) -> Json:
    """One that takes more than a word is defined once."""
    return type.schema if len(type.schema) == 1 else {"$ref": f"#/$defs/{type.noun}"}


def of_key(key: Field) -> Json:
    schema = {"type": "array", "items": of_type(key.type)} if key.is_list else of_type(key.type)
    schema = {"description": key.meaning, **schema, **key.schema}
    if isinstance(key.range, list):
        schema["minimum"], schema["maximum"] = key.range
    elif key.range:
        schema["minimum" if key.range == "not_negative" else "exclusiveMinimum"] = 0
    if key.default is not None:
        schema["default"] = key.default
    elif key.type.zero in ("0", "false") and not (key.required or key.is_optional or key.schema):
        schema["default"] = json.loads(key.type.zero)
    return schema


def of_keys(keys: list[Field]) -> Json:
    required = [key.name for key in keys if key.required]
    return {"required": required, "properties": {key.name: of_key(key) for key in keys}}


def of_shape(table: Table, name: str, common: list[Field]) -> Json:
    schema = of_keys(table.shapes[name])
    if name == "lathe":
        schema["properties"]["points"]["items"] = of_type(table.types["pair"])
    if name == "mesh":
        schema["properties"]["file"] = {"description": MESH_FILE, "type": "string"}
        lists = schema.pop("required")
        no_lists = {"not": {"anyOf": [{"required": [key]} for key in lists]}}
        schema |= {"if": {"required": ["file"]}, "then": no_lists, "else": {"required": lists}}
    names = [*schema["properties"], *(key.name for key in common)]
    return {**schema, "propertyNames": {"enum": names}}


def of_struct(table: Table, struct: Struct) -> Json:
    keys = table.keys(struct)
    if struct.name != "ObstacleDef":
        ends = {"oneOf": [{"required": ["b"]}, {"required": ["anchor"]}]}
        more = ends if struct.name == "JointDef" else {}
        return {"type": "object", "additionalProperties": False, **of_keys(keys), **more}
    shapes = [
        {
            "description": table.shape_meanings[name],
            "if": {"required": ["type"], "properties": {"type": {"enum": [name]}}},
            "then": of_shape(table, name, keys),
        }
        for name in table.shapes
    ]
    return {"type": "object", **of_keys(keys), "allOf": shapes}


def laid_out(value: Any, indent: str = "") -> str:
    """One key of a scene to a line."""
    text = json.dumps(value)
    if not isinstance(value, dict | list) or text.count('"description"') < 2:
        return text
    inner = indent + "  "
    if isinstance(value, list):
        items = [laid_out(item, inner) for item in value]
    else:
        items = [f'"{key}": {laid_out(item, inner)}' for key, item in value.items()]
    return f"{text[0]}\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}{text[-1]}"


def scene_schema(table: Table) -> Lines:
    parts = {type.noun: type.schema for type in table.types.values() if len(type.schema) > 1}
    parts |= {struct.noun: of_struct(table, struct) for struct in table.in_scenes}
    # A source's ball needs no position, and a scene with sources no balls.
    parts["ball"]["required"].remove("position")
    parts["world"]["properties"]["balls"]["items"] |= {"required": ["position"]}
    parts["world"]["anyOf"] = [{"required": [key]} for key in ("balls", "sources")]
    del parts["world"]["required"]
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A carom scene",
        "allowComments": True,
        "allowTrailingCommas": True,
        **parts.pop("world"),
        "$defs": parts,
    }
    yield f'{{"$comment": "{NOTICE}",{laid_out(schema)[1:]}'

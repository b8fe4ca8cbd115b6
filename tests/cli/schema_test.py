"""The JSON Schema and the reader agree."""

import copy
import json
import re
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jsonschema
from program import InFolder

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads((ROOT / "schema/scene.schema.json").read_text(encoding="utf-8"))
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)
CORPUS = ROOT / "tests/fuzz/corpus/json"
# A cloth takes no forces, so one scene can't have every key.
FULL_SCENES = [json.loads((CORPUS / name).read_text("utf-8")) for name in ("every-key", "forces")]

Way = tuple[str | int, ...]


def walk(value: Any, way: Way = ()) -> Iterator[tuple[Way, Any]]:
    yield way, value
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from walk(inner, (*way, step))


def each_value() -> Iterator[tuple[Any, Way, Any]]:
    for scene in FULL_SCENES:
        yield from ((scene, way, value) for way, value in walk(scene))


def changed(full: Any, way: Way, value: Any) -> Any:
    """The full scene with another value there, or with none for an Ellipsis."""
    scene = holder = copy.deepcopy(full)
    for step in way[:-1]:
        holder = holder[step]
    holder[way[-1]] = value
    if value is ...:
        del holder[way[-1]]
    return scene


def keys_in_schema(way: Way, value: dict[str, Any]) -> set[str]:
    part = SCHEMA
    for step in way:
        part = part["items"] if isinstance(step, int) else part["properties"][step]
        part = SCHEMA["$defs"][part["$ref"].split("/")[-1]] if "$ref" in part else part
    for shape in part.get("allOf", []):
        if value["type"] in shape["if"]["properties"]["type"]["enum"]:
            keys = set(part["properties"]) | set(shape["then"]["properties"])
            assert keys == set(shape["then"]["propertyNames"]["enum"])
            return keys
    return set(part["properties"])


class Schema(InFolder):
    def problems(self, scene: Any) -> str:
        return self.attempt("check -", json.dumps(scene)).stderr

    def test_is_valid_and_accepts_good_scenes(self) -> None:
        VALIDATOR.check_schema(SCHEMA)
        for full in FULL_SCENES:
            self.assertEqual(self.problems(full), "")
            VALIDATOR.validate(full)
        for path in (ROOT / "scenes").glob("*.json"):
            VALIDATOR.validate(json.loads(self.carom("convert - -", path.read_text("utf-8"))))

    def test_takes_pairs_for_a_lathe_and_either_lists_or_a_file_for_a_mesh(self) -> None:
        scene = json.loads((ROOT / "tests/fuzz/corpus/json/shells").read_text(encoding="utf-8"))
        VALIDATOR.validate(scene)
        lathe, mesh = scene["obstacles"]
        VALIDATOR.validate({**scene, "obstacles": [{"type": "mesh", "file": "a.obj"}]})
        for wrong in [
            {**lathe, "points": [[1, 0, 0], [4, 3, 0]]},
            {**mesh, "file": "a.obj"},
            {"type": "mesh", "vertices": mesh["vertices"]},
        ]:
            self.assertFalse(VALIDATOR.is_valid({**scene, "obstacles": [wrong]}), wrong)
            self.assertNotEqual(self.problems({**scene, "obstacles": [wrong]}), "", wrong)

    def test_has_the_keys_that_the_reader_lists(self) -> None:
        for full, way, value in each_value():
            if isinstance(value, dict):
                scene = changed(full, (*way, "qqqqqqqq"), 1)
                listed = re.findall("the keys are (.*)", self.problems(scene))[0].split(", ")
                self.assertEqual(keys_in_schema(way, value), set(listed), way)
                self.assertFalse(VALIDATOR.is_valid(scene), way)

    def test_has_the_types_of_obstacle_that_the_reader_lists(self) -> None:
        problem = self.problems(changed(FULL_SCENES[0], ("obstacles", 0, "type"), "qqq"))
        listed = re.findall("one of (.*), not", problem)[0].split(", ")
        self.assertEqual(SCHEMA["$defs"]["obstacle"]["properties"]["type"]["enum"], listed)

    def test_requires_the_keys_that_the_reader_misses(self) -> None:
        for full, way, _ in each_value():
            if way and isinstance(way[-1], str):
                scene = changed(full, way, ...)
                missed = re.search("missing key|anchor", self.problems(scene))
                self.assertEqual(VALIDATOR.is_valid(scene), not missed, way)

    def test_judges_values_as_the_reader_does(self) -> None:
        for full, way, value in each_value():
            if not way or isinstance(way[-1], int):
                continue
            for wrong in [None, 7 if isinstance(value, str | bool) else "text"]:
                self.assertFalse(VALIDATOR.is_valid(changed(full, way, wrong)), way)
            self.assertNotEqual(self.problems(changed(full, way, wrong)), "", way)
            # The reader also judges values together, so it may refuse more.
            for odd in [-1, 0, 1.5] if type(value) in (int, float) else []:
                if not VALIDATOR.is_valid(changed(full, way, odd)):
                    self.assertNotEqual(self.problems(changed(full, way, odd)), "", (way, odd))


if __name__ == "__main__":
    unittest.main()

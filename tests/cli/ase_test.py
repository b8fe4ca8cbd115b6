"""ASE reads what carom writes, and the reverse."""

import json
import unittest
from typing import Any
from urllib.parse import unquote

import ase.build
import ase.io
import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from program import InFolder

ASE_ROUND_OFF = 1e-8
NAMES = ["né \u3000'球\"\n", ""]
SCENE = {
    "description": '_JSON {" Lattice="1" pbc=F\n\\',
    "box": {"min": [0, -1, 0], "max": [10, 7, 6], "periodic": [True, False, True]},
    "balls": [
        {"position": [9, 1, 1], "velocity": [1, 0.5, 0], "radius": 0.5, "mass": 4, "color": "#f80"},
        {
            "position": [1, 5, 4],
            "velocity": [0, 0, -2],
            "radius": 0.75,
            "friction": 0,
            "mask": 2**31,
        },
    ],
}
for ball, name in zip(SCENE["balls"], NAMES, strict=False):
    ball["name"] = name


def column(scene: dict[str, Any], key: str) -> np.ndarray:
    return np.array([ball[key] for ball in scene["balls"]])


class AseReadsCarom(InFolder):
    def test_a_trajectory_has_the_right_cell_positions_and_radii(self) -> None:
        self.carom("run - --until 3 --trajectory t.xyz --fps 2", json.dumps(SCENE))
        frames = ase.io.read(self.folder / "t.xyz", ":")
        self.assertEqual([frame.info["Time"] for frame in frames], [0, 0.5, 1, 1.5, 2, 2.5, 3])
        for frame in frames:
            time = frame.info["Time"]
            assert_array_equal(frame.cell, np.diag([10, 8, 6]))
            assert_array_equal(frame.pbc, [True, False, True])
            assert_array_equal(frame.info["Origin"], [0, -1, 0])
            expected = [[(9 + time) % 10, 1 + time / 2, 1], [1, 5, (4 - 2 * time) % 6]]
            assert_allclose(frame.positions, expected, atol=1e-12)
            assert_array_equal(frame.arrays["radius"], [0.5, 0.75])
            assert_array_equal(frame.get_masses(), [4, 1])
            assert_array_equal(frame.get_velocities(), column(SCENE, "velocity"))
            self.assertEqual(unquote(frame.info["description"]), SCENE["description"])
            self.assertEqual(unquote(frame.arrays["name"][0]), NAMES[0])

    def test_discs_lie_in_the_plane_z_0(self) -> None:
        self.carom("run turning-gravity --until 1 --out a.json --trajectory t.xyz --fps 1")
        scene = json.loads((self.folder / "a.json").read_text())
        frame = ase.io.read(self.folder / "t.xyz")
        assert_array_equal(frame.cell.lengths(), [16, 9, 1])
        assert_array_equal(frame.positions, np.pad(column(scene, "position"), [(0, 0), (0, 1)]))
        assert_array_equal(frame.arrays["radius"], column(scene, "radius"))


class CaromReadsAse(InFolder):
    def test_a_crystal_keeps_its_cell_and_its_velocities(self) -> None:
        atoms = ase.build.bulk("Ar", cubic=True).repeat((1, 2, 3))
        atoms.positions -= 7
        atoms.new_array("radius", np.linspace(1, 1.5, len(atoms)))
        atoms.set_velocities(np.random.default_rng(1).normal(size=(len(atoms), 3)))
        ase.io.write(self.folder / "a.xyz", [atoms[:3], atoms])
        scene = json.loads(self.carom("convert a.xyz -"))
        assert_array_equal(scene["box"]["max"], atoms.cell.lengths())
        self.assertEqual(scene["box"]["periodic"], [True] * 3)
        assert_allclose(column(scene, "position"), atoms.positions, atol=ASE_ROUND_OFF)
        assert_allclose(column(scene, "radius"), atoms.arrays["radius"], atol=ASE_ROUND_OFF)
        assert_allclose(column(scene, "velocity"), atoms.get_velocities(), atol=ASE_ROUND_OFF)
        assert_array_equal(column(scene, "mass"), atoms.get_masses())
        self.carom("convert a.xyz b.xyz")
        self.assertEqual(set(ase.io.read(self.folder / "b.xyz").symbols), {"Ar"})

    def test_a_skewed_cell_is_refused_by_name(self) -> None:
        ase.io.write(self.folder / "a.xyz", ase.build.bulk("Cu"))
        outcome = self.attempt("check a.xyz --radius 1")
        self.assertEqual(outcome.returncode, 2)
        self.assertIn("skewed", outcome.stderr)

    def test_a_scene_comes_back_with_what_ase_changed_and_nothing_else(self) -> None:
        self.carom("convert - a.xyz", json.dumps(SCENE))
        atoms = ase.io.read(self.folder / "a.xyz")
        atoms.set_velocities(2 * atoms.get_velocities())
        ase.io.write(self.folder / "b.xyz", atoms)
        expected = json.loads(self.carom("convert - -", json.dumps(SCENE)))
        for each in expected["balls"]:
            each["velocity"] = [2 * component for component in each["velocity"]]
        self.assertEqual(json.loads(self.carom("convert b.xyz -")), expected)

    def test_masses_that_ase_changed_arrive_with_the_velocities_that_it_then_gives(self) -> None:
        self.carom("convert - a.xyz", json.dumps(SCENE))
        atoms = ase.io.read(self.folder / "a.xyz")
        atoms.set_masses([8, 0.25])
        ase.io.write(self.folder / "b.xyz", atoms)
        scene = json.loads(self.carom("convert b.xyz -"))
        assert_array_equal(column(scene, "mass"), [8, 0.25])
        assert_array_equal(column(scene, "velocity"), atoms.get_velocities())

    def test_every_element_has_the_mass_that_ase_gives_it(self) -> None:
        lines = [f"{number} {3 * number} 0 1 5 0 0" for number in range(119)]
        text = "\n".join(["119", "Properties=Z:I:1:pos:R:3:momenta:R:3", *lines, ""])
        (self.folder / "numbers.xyz").write_text(text)
        atoms = ase.io.read(self.folder / "numbers.xyz")
        ase.io.write(self.folder / "symbols.xyz", atoms)
        for name in ["numbers.xyz", "symbols.xyz"]:
            scene = json.loads(self.carom(f"convert {name} - --radius 1"))
            assert_array_equal(column(scene, "mass"), atoms.get_masses())
            assert_array_equal(column(scene, "velocity"), atoms.get_velocities())

    def test_a_skewed_cell_that_is_not_periodic_is_open_space(self) -> None:
        atoms = ase.build.bulk("Cu").repeat(2)
        atoms.pbc = False
        ase.io.write(self.folder / "a.xyz", atoms)
        scene = json.loads(self.carom("convert a.xyz - --radius 1"))
        self.assertNotIn("box", scene)
        assert_allclose(column(scene, "position"), atoms.positions, atol=ASE_ROUND_OFF)

    def test_its_binary_trajectory_is_refused_by_name(self) -> None:
        ase.io.write(self.folder / "a.traj", ase.build.bulk("Cu"))
        self.assertIn("an ASE trajectory", self.attempt("check a.traj").stderr)


if __name__ == "__main__":
    unittest.main()

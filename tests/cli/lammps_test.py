"""LAMMPS reads what carom writes, and the reverse."""

import json
import shutil
import subprocess
import unittest
from typing import Any

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from program import InFolder

COLUMNS = "id type x y z vx vy vz omegax omegay omegaz radius mass"
SPHERES = {
    "box": {"min": [-1, 0, 2], "max": [9, 7, 8], "periodic": [True, False, True]},
    "balls": [
        {"position": [8, 1, 3], "velocity": [3, 0.5, 0], "radius": 0.5, "mass": 4, "name": "steel"},
        {
            "position": [1, 5, 4],
            "velocity": [0, 0, -2.5],
            "angular_velocity": [1, 2, 3],
            "radius": 0.75,
            "name": "glass #2",
        },
    ],
}
DISCS = {
    "box": {"min": [0, 0], "max": [9, 7], "periodic": [True, True]},
    "balls": [
        {"position": [8, 1], "velocity": [3, 0.5], "radius": 0.6, "angular_velocity": 2},
        {"position": [1, 5], "radius": 0.75, "mass": 3},
    ],
}


def column(scene: dict[str, Any], key: str, default: Any = None) -> np.ndarray:
    return np.array([ball.get(key, default) for ball in scene["balls"]])


class WithLammps(InFolder):
    def lammps(self, script: str) -> None:
        self.assertTrue(shutil.which("lmp"), "Debian's package lammps has the program lmp")
        outcome = subprocess.run(
            ["lmp", "-log", "none"],
            input="atom_style sphere\natom_modify map array\n" + script,
            cwd=self.folder,
            capture_output=True,
            text=True,
        )
        self.assertEqual(outcome.returncode, 0, outcome.stdout + outcome.stderr)

    def atoms_after(self, script: str, columns: str = COLUMNS) -> dict[str, np.ndarray]:
        """What LAMMPS holds at the end of the script, read without carom."""
        self.lammps(
            f"{script}\nwrite_dump all custom held {columns} modify sort id format float %.17g\n"
        )
        table = np.loadtxt(self.folder / "held", skiprows=9, ndmin=2)
        return dict(zip(columns.split(), table.T, strict=True))

    def scene(self, arguments: str) -> dict[str, Any]:
        return json.loads(self.carom(f"convert {arguments} -"))

    def assert_same(
        self, scene: dict[str, Any], atoms: dict[str, np.ndarray], **near: float
    ) -> None:
        axes = "xyz"[: len(scene["balls"][0]["position"])]
        for key, prefix in [("position", ""), ("velocity", "v")]:
            theirs = np.array([atoms[prefix + axis] for axis in axes]).T
            assert_allclose(column(scene, key, [0] * len(axes)), theirs, **near)
        spins = [np.atleast_1d(ball.get("angular_velocity", 0))[-1] for ball in scene["balls"]]
        assert_allclose(spins, atoms["omegaz"], **near)
        assert_allclose(column(scene, "radius"), atoms["radius"], **near)
        assert_allclose(column(scene, "mass", 1), atoms["mass"], **near)


class LammpsReadsCarom(WithLammps):
    def test_a_data_file_with_the_commands_in_its_comments(self) -> None:
        for scene, types in [(SPHERES, [2, 1]), (DISCS, [1, 1])]:
            self.carom("convert - a.data", json.dumps(scene))
            lines = (self.folder / "a.data").read_text().splitlines()
            commands = [line[2:] for line in lines if line.startswith(("# dim", "# bound"))]
            atoms = self.atoms_after("\n".join([*commands, "read_data a.data"]))
            self.assert_same(scene, atoms, rtol=1e-15)
            assert_array_equal(atoms["type"], types)

    def test_a_frame_of_a_film_with_its_image_flags(self) -> None:
        self.carom("convert - a.data", json.dumps(SPHERES))
        self.carom("run - --until 5 --fps 1 --trajectory a.dump", json.dumps(SPHERES))
        atoms = self.atoms_after(
            "boundary p f p\nread_data a.data\nread_dump a.dump 4 x y z vx vy vz ix iy iz",
            "x z xu yu zu vz",
        )
        # Nothing is hit by then.
        flown = column(SPHERES, "position") + 4 * column(SPHERES, "velocity")
        assert_allclose(np.array([atoms["xu"], atoms["yu"], atoms["zu"]]).T, flown, atol=1e-12)
        assert_allclose([atoms["x"][0], atoms["z"][1]], [0, 6], atol=1e-12)


class CaromReadsLammps(WithLammps):
    def stir(self, dimensions: int) -> dict[str, np.ndarray]:
        """A periodic gas of two types, whose atoms LAMMPS keeps in another order than by id."""
        lattice, depth = ("sq", "-0.5 0.5") if dimensions == 2 else ("sc", "1 5")
        dumps = {"scaled": "xs ys zs", "unwrapped": "xu yu zu", "both": "xsu ysu zsu"}
        dumps["flags"] = "x y z ix iy iz"
        script = f"""
            dimension {dimensions}
            comm_modify vel yes
            atom_modify sort 10 1.5
            lattice {lattice} 0.3
            region all block -2 2 0 4 {depth}
            create_box 2 all
            create_atoms 1 box
            set type 1 type/fraction 2 0.5 1
            set type 2 diameter 0.8
            set type 2 density 3
            velocity all create 9 1
            pair_style gran/hooke 1e6 NULL 0 NULL 0.5 0
            pair_coeff * *
            fix move all nve/sphere
            timestep 1e-4
        """
        for name, coordinates in dumps.items():
            columns = COLUMNS.replace("x y z", coordinates).replace("radius", "diameter")
            script += f"dump {name} all custom 10000 dump.{name} {columns}\n"
            script += f"dump_modify {name} format float %.17g time yes\n"
        return self.atoms_after(script + "run 20000\nwrite_data end.data nocoeff")

    def test_each_kind_of_dump_and_a_data_file(self) -> None:
        for dimensions in [2, 3]:
            atoms = self.stir(dimensions)
            last = (self.folder / "dump.flags").read_text().splitlines()[-len(atoms["id"]) :]
            ids, laps = np.loadtxt(last, usecols=(0, 5)).T
            self.assertTrue((ids != atoms["id"]).any() and laps.any())
            for name in ["dump.scaled", "dump.unwrapped", "dump.both", "dump.flags", "end.data"]:
                with self.subTest(dimensions=dimensions, name=name):
                    time = 0 if name == "end.data" else self.scene(name)["time"]
                    self.assertAlmostEqual(time, 0 if name == "end.data" else 2)
                    scene = json.loads(self.carom(f"run {name} --until {time!r} --out -"))
                    self.assertEqual(len(scene["box"]["min"]), dimensions)
                    self.assert_same(scene, atoms, atol=1e-11)
                    assert_array_equal(column(scene, "name").astype(int), atoms["type"])
            self.assertAlmostEqual(self.scene("dump.scaled --frame 1")["time"], 1)

    def test_a_tilted_box_is_refused(self) -> None:
        self.lammps(
            "region all prism 0 9 0 9 0 9 2 0 0\ncreate_box 1 all\ncreate_atoms 1 single 4 4 4\n"
            "write_dump all custom a.dump x y z radius\nwrite_data a.data\n"
        )
        for name in ["a.dump", "a.data"]:
            self.assertIn("triclinic, with a tilt of 2", self.attempt(f"run {name}").stderr)


class Film(InFolder):
    def test_one_that_is_resumed_is_the_same_as_one_that_is_not(self) -> None:
        self.carom("run gas-3d --until 0.5 --fps 8 --trajectory whole.dump")
        flags = "--fps 8 --trajectory parts.dump --checkpoint c.carom"
        self.carom(f"run gas-3d --until 0.25 {flags}")
        self.carom(f"run c.carom --until 0.5 {flags}")
        whole = (self.folder / "whole.dump").read_text()
        self.assertEqual(whole.count("ITEM: TIMESTEP"), 5)
        self.assertTrue(whole == (self.folder / "parts.dump").read_text())


if __name__ == "__main__":
    unittest.main()

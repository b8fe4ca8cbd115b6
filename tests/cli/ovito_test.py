"""Films open in OVITO, and come back as they were or with what was edited there."""

import json
import unittest
from typing import Any

import ase.io
import numpy as np
from numpy.testing import assert_allclose
from ovito_window import Ovito
from program import InFolder

FRAMES = 5
ROUND_OFF = 2e-7  # OVITO keeps radii and orientations in single precision.
# Spins and gravity appear during the film, and growth ends.
DISCS = {
    "description": "no pbc here, boxsize 1 2 3",
    "box": {"min": [-2, 1], "max": [14, 10], "periodic": [True, False]},
    "timeline": [{"time": 0.75, "gravity": [0, -3]}],
    "restitution": 0.9,
    "friction": 0.3,
    "balls": [
        {"position": [1, 3], "velocity": [4, -3], "radius": 1.1, "mass": 4, "name": "cue"},
        {"position": [6, 6], "velocity": [-1, 3], "radius": 0.7, "name": "1", "color": "#ff8800"},
        {"position": [9, 4], "radius": 0.3, "mass": 0.1, "name": "né 球", "restitution": 0.5},
        {"position": [12, 7], "velocity": [3, 0], "radius": 0.5, "growth": 1, "final_radius": 0.6},
    ],
}
SPHERES = {
    "box": {"min": [0, -1, 2], "max": [10, 7, 8], "periodic": [False, True, False]},
    "time": 3,
    "balls": [
        {"position": [2, 1, 4], "velocity": [-3, 1, 2], "radius": 1.3, "mass": 7, "name": "Ar"},
        {"position": [6, 5, 6], "velocity": [1, 2, -1], "radius": 0.7, "name": "8"},
        {"position": [8, 1, 3], "radius": 0.4, "angular_velocity": [1, -2, 3], "mask": 2**31},
    ],
}
OPEN_SPACE = {"balls": DISCS["balls"]}


class ThroughOvito(InFolder):
    def frame(self, name: str, frame: int) -> dict[str, Any]:
        outcome = self.attempt(f"convert {name} - --frame {frame}")
        self.assertEqual(outcome.returncode, 0, outcome.stderr)
        self.warnings = outcome.stderr
        scene = json.loads(outcome.stdout)
        scene.pop("description", None)  # OVITO has no place for it.
        return scene

    def assert_close(self, actual: Any, expected: Any) -> None:
        if isinstance(expected, dict):
            self.assertEqual(actual.keys(), expected.keys())
            for key, value in expected.items():
                self.assert_close(actual[key], value)
        elif isinstance(expected, list):
            for one, other in zip(actual, expected, strict=True):
                self.assert_close(one, other)
        elif isinstance(expected, str | bool):
            self.assertEqual(actual, expected)
        else:
            assert_allclose(actual, expected, rtol=ROUND_OFF, atol=1e-10)

    def open_film(self, scene: dict[str, Any]) -> Ovito:
        until = scene.get("time", 0) + (FRAMES - 1) / 2
        self.carom(f"run - --until {until} --fps 2 --trajectory film.xyz", json.dumps(scene))
        return Ovito(self.folder / "film.xyz")

    def assert_comes_back_unchanged(self, ovito: Ovito) -> None:
        ovito.export("back.xyz")
        for frame in range(FRAMES):
            expected = self.frame("film.xyz", frame)
            self.assert_close(self.frame("back.xyz", frame), expected)
            self.assertEqual(self.warnings, "")

    def assert_edit_arrives(self, ovito: Ovito, volume: float) -> None:
        """The expressions also show that OVITO knows the columns for what they are."""
        ovito.compute_velocity("Mass+10*Radius+100*AngularVelocity.Z", "CellVolume*Velocity.X")
        ovito.export("edited.xyz")
        expected = self.frame("film.xyz", FRAMES - 1)
        for ball in expected["balls"]:
            spin = np.ravel(ball.get("angular_velocity", 0))[-1]
            old = ball.get("velocity", [0])
            new = [ball.get("mass", 1) + 10 * ball["radius"] + 100 * spin, volume * old[0], 0]
            ball["velocity"] = new[: len(ball["position"])]
        self.assert_close(self.frame("edited.xyz", FRAMES - 1), expected)
        self.assertIn("took the velocities", self.warnings)

    def test_discs_come_back_and_so_does_an_edit(self) -> None:
        with self.open_film(DISCS) as ovito:
            self.assert_comes_back_unchanged(ovito)
            self.assert_edit_arrives(ovito, volume=16 * 9)

    def test_spheres_come_back_and_so_does_an_edit(self) -> None:
        with self.open_film(SPHERES) as ovito:
            self.assert_comes_back_unchanged(ovito)
            self.assert_edit_arrives(ovito, volume=10 * 8 * 6)

    def test_open_space_stays_open_after_ase_and_then_ovito(self) -> None:
        self.carom("run - --until 2 --fps 2 --trajectory first.xyz", json.dumps(OPEN_SPACE))
        ase.io.write(self.folder / "film.xyz", ase.io.read(self.folder / "first.xyz", ":"))
        with Ovito(self.folder / "film.xyz") as ovito:
            self.assert_comes_back_unchanged(ovito)
        self.assertNotIn("box", self.frame("back.xyz", 0))


if __name__ == "__main__":
    unittest.main()

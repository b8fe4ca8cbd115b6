"""The module gsd.hoomd reads what carom writes, and the reverse."""

import json
import os
import signal
import subprocess
import sys
import unittest
from typing import Any
from unittest import mock

import gsd.fl
import gsd.hoomd
import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from program import InFolder

# Version 2.9 renamed the class and the modes.
Frame, BINARY = (gsd.hoomd.Frame, "") if hasattr(gsd.hoomd, "Frame") else (gsd.hoomd.Snapshot, "b")
HALF = 0.5**0.5
SCENE = {
    "time": 1,
    "box": {"min": [0, -1, 0], "max": [10, 7, 6], "periodic": [True, False, True]},
    "balls": [
        {"position": [9, 1, 1], "velocity": [1, 0.5, 0], "radius": 0.5, "mass": 4, "name": "né 1"},
        {
            "position": [1, 5, 4],
            "velocity": [0, 0, -2],
            "radius": 1,
            "mass": 5,
            "angular_velocity": [0, 3, 0],
            "orientation": [0, 0, HALF, HALF],
            "name": "B",
        },
    ],
}
# That ball's angular momentum is 6 along y, and so along x in its own frame. HOOMD keeps twice the
# orientation times this.
ANGMOM = [0, 12 * HALF, 12 * HALF, 0]


def pair(**fields: Any) -> Any:
    frame = Frame()
    frame.configuration.box = fields.pop("box", [10, 8, 6, 0, 0, 0])
    frame.particles.N = 2
    frame.particles.position = [[0.1, 0, 0], [3, 2, 0]]
    for name, value in fields.items():
        setattr(frame.particles, name, value)
    return frame


class WithGsd(InFolder):
    def setUp(self) -> None:
        super().setUp()
        self.enterContext(mock.patch.dict(os.environ, CAROM_PYTHON=sys.executable))

    def write(self, *frames: Any) -> None:
        with gsd.hoomd.open(str(self.folder / "a.gsd"), "w" + BINARY) as file:
            file.extend(frames)

    def frames(self) -> list[Any]:
        with gsd.hoomd.open(str(self.folder / "a.gsd"), "r" + BINARY) as file:
            return list(file)

    def scene(self, flags: str = "") -> dict[str, Any]:
        return json.loads(self.carom(f"convert a.gsd - {flags}"))

    def assert_refused(self, arguments: str, cause: str) -> None:
        outcome = self.attempt(arguments)
        self.assertIn(outcome.returncode, [1, 2])
        self.assertIn(cause, outcome.stderr)


class HoomdReadsCarom(WithGsd):
    def test_a_film_has_its_box_about_the_origin_and_counts_the_laps(self) -> None:
        self.carom("run - --until 4 --fps 1 --trajectory a.gsd", json.dumps(SCENE))
        frames = self.frames()
        self.assertEqual([frame.configuration.step for frame in frames], [0, 1, 2, 3])
        last = frames[-1].particles
        assert_array_equal(frames[-1].configuration.box, [10, 8, 6, 0, 0, 0])
        assert_array_equal(last.position, [[-3, -0.5, -2], [-4, 2, 1]])
        assert_array_equal(last.image, [[1, 0, 0], [0, 0, -1]])
        assert_array_equal(last.velocity, [[1, 0.5, 0], [0, 0, -2]])
        assert_array_equal([last.diameter, last.mass], [[1, 2], [4, 5]])
        self.assertEqual([last.types[number] for number in last.typeid], ["né 1", "B"])
        first = frames[0].particles
        assert_allclose(first.moment_inertia, [[0.4] * 3, [2] * 3], rtol=1e-6)
        assert_allclose(first.orientation[1], [HALF, 0, 0, HALF], rtol=1e-6)
        assert_allclose(first.angmom[1], ANGMOM, atol=1e-5)

    def test_discs_have_a_box_with_no_depth(self) -> None:
        self.carom("convert cradle a.gsd")
        (frame,) = self.frames()
        self.assertEqual((frame.configuration.dimensions, frame.configuration.box[2]), (2, 0))

    def test_an_interrupted_run_keeps_its_frames(self) -> None:
        flags = "run gas-3d --until 1e9 --fps 1 --trajectory a.gsd --events -"
        command = [os.environ["CAROM"], *flags.split()]
        with subprocess.Popen(
            command,
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        ) as run:
            assert run.stdout is not None
            run.stdout.read(1)  # It is under way.
            os.killpg(run.pid, signal.SIGINT)  # As a terminal does.
            run.communicate()
        self.assertGreater(self.frames()[-1].particles.N, 0)


class CaromReadsHoomd(WithGsd):
    def test_a_frame_takes_what_it_lacks_from_the_first(self) -> None:
        first = pair(types=["A", "big one"], typeid=[1, 0], diameter=[2.2, 1], mass=[3, 1])
        self.write(first, pair(velocity=[[0, 0, 0.3], [0, 0, 0]]))
        scene = self.scene()
        self.assertEqual((scene["box"]["min"], scene["box"]["max"]), ([-5, -4, -3], [5, 4, 3]))
        self.assertEqual(np.unique(scene["box"]["periodic"]), [True])
        ball = {"position": [0.1, 0, 0], "radius": 1.1, "mass": 3, "name": "big one"}
        self.assertEqual(scene["balls"][0], ball | {"velocity": [0, 0, 0.3]})
        self.assertFalse(any(self.scene("--frame 0")["balls"][0].get("velocity", [])))
        self.assert_refused("run a.gsd --frame 2", "there is no frame 2: the file has 2 frames")

    def test_spin_comes_from_the_angular_momentum(self) -> None:
        turns = [[1, 0, 0, 0], [HALF, 0, 0, HALF]]
        moments = [[0] * 3, [2] * 3]
        self.write(
            pair(mass=[1, 16], moment_inertia=moments, orientation=turns, angmom=[[0] * 4, ANGMOM])
        )
        ball = self.scene()["balls"][1]
        assert_allclose(ball["angular_velocity"], [0, 3, 0], atol=1e-6)
        assert_allclose(ball["orientation"], [0, 0, HALF, HALF], atol=1e-6)
        self.assertEqual(ball["inertia"], 0.5)

    def test_discs_of_monte_carlo_have_the_diameter_of_their_shape(self) -> None:
        self.write(pair(box=[10, 8, 0, 0, 0, 0], type_shapes=[{"type": "Sphere", "diameter": 3}]))
        ball = self.scene()["balls"][1]
        self.assertEqual((ball["position"], ball["radius"]), ([3, 2], 1.5))

    def test_what_carom_cannot_hold_is_refused_by_name(self) -> None:
        bonded = pair()
        bonded.bonds.N, bonded.bonds.group = 1, [[0, 1]]
        for frame, cause in [
            (bonded, "a.gsd: the file has bonds"),
            (pair(box=[10, 8, 6, 0, 0.1, 0]), "triclinic, with a tilt of 0.1,"),
            (pair(body=[0, 0]), "rigid bodies"),
            (pair(type_shapes=[{"type": "Ellipsoid"}]), "Ellipsoid"),
            (pair(moment_inertia=[[1, 2, 3]] * 2), "unequal moments of inertia"),
            (pair(typeid=[0, 4]), "particles/typeid goes beyond"),
            (pair(mass=[1, np.nan]), "row 1 of particles/mass, counted from 0, is not finite"),
            (pair(mass=[1, -1]), 'a.gsd: ball 1 ("A"): mass must be positive'),
        ]:
            self.write(frame)
            self.assert_refused("run a.gsd", cause)

    def test_a_false_count_is_refused_before_it_takes_memory(self) -> None:
        for count, cause in [(10**8 + 1, "at most 100,000,000"), (10**8, "no particles/position")]:
            path = str(self.folder / "a.gsd")
            with gsd.fl.open(path, "w" + BINARY, "test", "hoomd", [2, 0]) as file:
                file.write_chunk("particles/N", np.array([count], np.uint32))
                file.end_frame()
            self.assert_refused("run a.gsd", cause)


class OnlyCarom(WithGsd):
    def test_walls_origin_time_and_spin_come_back_also_through_a_pipe(self) -> None:
        self.carom("convert - a.gsd", json.dumps(SCENE))
        content = (self.folder / "a.gsd").read_bytes()
        command = [os.environ["CAROM"], "convert", "-", "-"]
        scene = json.loads(subprocess.run(command, input=content, capture_output=True).stdout)
        self.assertEqual((scene["box"], scene["time"]), (SCENE["box"], 1))
        self.assertEqual(scene["balls"][0], SCENE["balls"][0])
        assert_allclose(scene["balls"][1]["angular_velocity"], [0, 3, 0], atol=1e-6)

    def test_a_missing_package_is_told_before_the_run(self) -> None:
        os.environ["CAROM_PYTHON"] = "false"
        for flag in ["--out", "--trajectory"]:
            self.assert_refused(f"run gas-3d --until 1e9 {flag} a.gsd", "`pip install gsd`")
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_modules_in_the_working_folder_are_not_run(self) -> None:
        (self.folder / "numpy.py").write_text("raise SystemExit('ran')")
        self.carom("convert cradle a.gsd")
        self.assertEqual(len(self.frames()), 1)

    def test_what_it_cannot_write_leaves_no_file(self) -> None:
        self.assert_refused("run cradle --trajectory a.gsd --checkpoint c.carom", "can't be GSD")
        (self.folder / "a.csv").write_text("x,y,radius,mass\n0,0,1,1e-60\n")
        self.assert_refused("convert a.csv a.gsd", "particles/mass is beyond the range of single")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["a.csv"])


if __name__ == "__main__":
    unittest.main()

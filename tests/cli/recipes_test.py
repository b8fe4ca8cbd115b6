"""Runs the recipes of docs/research.md, and holds them to physics and to what the page shows."""

import csv
import math
import os
import re
import subprocess
import unittest
from pathlib import Path

from program import InFolder

PAGE = Path(__file__).parents[2] / "docs" / "research.md"
Lines = list[list[float]]


def numbers_in(text: str) -> Lines:
    plain = re.sub(r"(?<=\d),(?=\d)", "", text)
    return [list(map(float, re.findall(r"-?\d+\.?\d*", line))) for line in plain.splitlines()]


class Recipes(InFolder):
    def follow(self, title: str) -> tuple[Lines, Lines]:
        """The numbers that it prints, and those that the page says it does."""
        section = PAGE.read_text("utf-8").split(f"### {title}\n")[1]
        script, shown = re.findall(r"```\w*\n(.*?)```", section, re.DOTALL)[:2]
        (self.folder / "carom").symlink_to(Path(os.environ["CAROM"]).resolve())
        printed = subprocess.check_output(
            ["bash", "-eo", "pipefail", "-c", script], cwd=self.folder, encoding="utf-8"
        )
        found, expected = numbers_in(printed), numbers_in(shown)
        self.assertEqual(len(found), len(expected), printed)
        return found, expected

    def test_a_shaken_bed_floats_and_its_floor_bears_its_weight(self) -> None:
        (temperature, force), shown = self.follow("A shaken bed")
        self.assertAlmostEqual(temperature[0], shown[0][0], delta=0.1)
        self.assertAlmostEqual(force[1], -300, delta=1.5)
        with (self.folder / "bed.csv").open() as file:
            layers = {float(row["y"]): float(row["packing"]) for row in csv.DictReader(file)}
        self.assertAlmostEqual(sum(layers.values()) * 100, 300 * math.pi / 6)
        self.assertGreater(layers[3.5], 1.5 * layers[0.5])

    def test_a_hopper_flows_steadily_and_near_beverloos_rate(self) -> None:
        ([_, _, poured, removed],), shown = self.follow("A hopper")
        self.assertAlmostEqual(removed / shown[0][3], 1, delta=0.1)
        self.assertAlmostEqual(poured / removed, 1, delta=0.15)
        beverloo = 0.58 * 0.55 / (math.pi / 6) * (6 - 1.4) ** 2.5
        self.assertAlmostEqual(removed / 50 / beverloo, 1, delta=0.2)

    def test_the_load_on_a_silos_floor_stops_growing(self) -> None:
        found, shown = self.follow("A silo's floor load")
        for (grains, floor, wall), (_, shown_floor, _) in zip(found, shown, strict=True):
            self.assertAlmostEqual(floor + wall, grains, delta=1)
            self.assertAlmostEqual(floor / shown_floor, 1, delta=0.2)
        self.assertLess(found[-1][1], 1.25 * found[-2][1])

    def test_rolling_resistance_steepens_a_heap(self) -> None:
        found, shown = self.follow("A heap")
        for (_, angle), (_, shown_angle) in zip(found, shown, strict=True):
            self.assertAlmostEqual(angle, shown_angle, delta=6)
        self.assertGreater(found[1][1], found[0][1] + 7)


if __name__ == "__main__":
    unittest.main()

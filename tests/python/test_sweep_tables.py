"""Sweeps that average tables over their seeds."""

import json
import math
from pathlib import Path

import numpy as np
import pytest

import carom

GAS = {"balls": 108, "dimensions": 3, "periodic": True}
TIMES = {"until": 6, "warmup": 1}


def test_g_of_r_is_the_mean_of_its_runs_with_the_standard_error():
    keys = {"tables": "rdf", "rdf_range": 2, "rdf_bin": 0.1, "samples": 9, **TIMES}
    table = carom.sweep("gas", {**GAS, "packing": [0.1, 0.3]}, seeds=3, **keys).tables["rdf"]
    assert table.columns[:8] == [*GAS, "packing", "r", "runs", "g", "g_error"]
    for packing in (0.1, 0.3):
        worlds = [carom.gas(**GAS, packing=packing, seed=seed) for seed in (1, 2, 3)]
        runs = np.array([world.run(**keys).tables["rdf"] for world in worlds])
        point = table.where(packing=packing)
        assert (point["r"].tolist(), set(point["runs"])) == (runs["r"][0].tolist(), {3})
        assert point["g"] == pytest.approx(runs["g"].mean(axis=0))
        assert point["g_error"] == pytest.approx(runs["g"].std(axis=0, ddof=1) / math.sqrt(3))


def test_other_axes_are_interpolated_and_count_only_as_far_as_they_reach():
    def line(seed):
        x = np.array([[0, 1, 2, 3], [0.5, 1.5, 2.5], [0, 1]][seed - 1])
        return {"line": {"x": x, "y": seed * x}, "slope": seed}

    result = carom.sweep(line, seeds=3)
    table = result.tables["line"]
    assert (table["x"].tolist(), table["runs"].tolist()) == ([0, 1, 2, 3], [2, 3, 2, 1])
    assert table["y"].tolist() == [0, 2, 3, 3]
    assert table["y_error"] == pytest.approx([0, 1 / math.sqrt(3), 1, math.nan], nan_ok=True)
    assert result.means["slope"] == [2]


def test_speeds_in_bins_of_other_widths_still_sum_to_one():
    def heated(seed):
        world = carom.gas(**GAS, packing=0.1, seed=seed)
        world.velocities = world.velocities * seed**2
        return world.run(1, tables="speeds")

    table = carom.sweep(heated, seeds=3).tables["speeds"]
    width = 2 * table["speed"][0]
    assert set(table["runs"]) == {3}
    assert table["density"].sum() * width == pytest.approx(1)
    mean_square = 3 * (1 + 2**4 + 3**4) / 3 * 107 / 108
    assert table["density"] @ table["speed"] ** 2 * width == pytest.approx(mean_square, rel=0.01)


def test_species_and_the_lists_of_a_summary_get_columns():
    mixture = {"masses": [(1, 3)], "mixture": 0.5, "names": [("A", "B")], "packing": 0.2}
    result = carom.sweep("gas", {**GAS, **mixture}, seeds=[4], tables="rdf", by="name", **TIMES)
    world = carom.gas(**GAS, masses=(1, 3), mixture=0.5, names=("A", "B"), packing=0.2, seed=4)
    alone = world.run(tables="rdf", by="name", **TIMES)
    (means,) = result.means.rows
    assert means["stress.0.1"] == alone.summary["stress"][0][1]
    assert means["stress.0.1_error"] == alone.summary["stress_error"][0][1]
    assert (
        means["species.B.temperature_error"] == alone.summary["species"]["B"]["temperature_error"]
    )
    for column in ("g[A][B]", "g_error[A][B]"):
        np.testing.assert_array_equal(result.tables["rdf"][column], alone.tables["rdf"][column])


def test_a_single_run_keeps_its_own_errors():
    made = {"y": {"x": [0, 1], "y": [5, math.nan], "y_error": [0.5, math.nan]}}
    assert carom.sweep(lambda: made).tables["y"].rows == [
        {"x": 0, "runs": 1, "y": 5, "y_error": 0.5},
        {"x": 1, "runs": 0, "y": None, "y_error": None},
    ]


def test_tables_are_kept_and_a_file_without_them_is_refused():
    def run(seeds, **keys):
        grid = {**GAS, "packing": 0.2}
        return carom.sweep("gas", grid, seeds=seeds, **TIMES, **{"tables": "msd", **keys}).tables

    run(2, keep="runs.jsonl")
    assert run(3, keep="runs.jsonl") == run(3)
    lines = Path("runs.jsonl").read_text().splitlines()
    assert [json.loads(line)["seed"] for line in lines[3:]] == [3]
    with pytest.raises(carom.Error, match="another sweep, whose measures is"):
        run(3, keep="runs.jsonl", tables="rdf")


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"x": [1, 2], "y": [1]}, "all of one length"),
        ({"x": [1, 2]}, "two or more columns"),
        ({"x": [1, math.nan], "y": [1, 2]}, "needs a finite first column"),
        ({"x": [1], "y": ["high"]}, "t.y must be an array of real numbers"),
    ],
)
def test_a_bad_table_fails_its_run(table, message):
    assert message in carom.sweep(lambda: {"t": table}).runs["failure"][0]


def test_a_misspelt_table_is_refused_before_any_run():
    with pytest.raises(carom.Error, match="not 'rfd'"):
        carom.sweep("pile", tables="rfd")

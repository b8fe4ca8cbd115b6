"""Sweeps on local processes."""

import csv
import json
import math
import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import carom
import recipes
from loopback import wait_until

HERE = Path(__file__).parent
GAS = {"balls": 64, "dimensions": 2, "periodic": True}


def calls():
    return sorted(map(int, Path("calls").read_text().split()))


def test_means_and_standard_errors_are_taken_across_seeds():
    result = carom.sweep(recipes.line, {"slope": np.array([1, 10])}, seeds=3)
    assert result.runs.columns == ["slope", "seed", "y", "failure"]
    assert result.runs["y"].tolist() == [1, 2, 3, 10, 20, 30]
    assert result.means.columns == ["slope", "runs", "failed", "y", "y_error", "failure"]
    assert result.means["y"].tolist() == [2, 20]
    assert result.means["y_error"] == pytest.approx([1 / math.sqrt(3), 10 / math.sqrt(3)])


def test_the_grid_is_every_combination_in_order():
    grid = {"a": [1, 2], "fixed": "text", "b": [(0, 1), (0, 2)]}
    runs = carom.sweep(lambda a, b, fixed: {"sum": a + sum(b)}, grid).runs
    assert [(row["a"], row["b"], row["sum"]) for row in runs.rows] == [
        (1, [0, 1], 2),
        (1, [0, 2], 3),
        (2, [0, 1], 3),
        (2, [0, 2], 4),
    ]


def test_a_run_of_a_gas_gives_the_summary_of_the_command_line(command_line):
    make = "make gas --balls 64 --dimensions 2 --periodic --packing 0.4 --seed 7 --out gas.json"
    command_line(*make.split())
    run = "run gas.json --restitution 1 --warmup 2 --until 20 --json"
    theirs = json.loads(command_line(*run.split()))
    grid = {**GAS, "packing": 0.4, "restitution": 1}
    result = carom.sweep("gas", grid, seeds=[7], warmup=2, until=20)
    for name in ["balls", "ball_collisions", "compressibility", "compressibility_error"]:
        assert result.runs.rows[0][name] == result.means.rows[0][name] == theirs[name]


def test_parameters_reach_into_a_scene(pair):
    grid = {"balls.*.mass": [1, 3], "balls.0.velocity.0": 4, "box.restitution": [0, 1]}
    runs = carom.sweep(pair, grid, until=4).runs
    assert runs["energy_start"].tolist() == [8, 8, 24, 24]
    assert runs["energy_end"].tolist() == [0, 8, 0, 24]
    assert pair.time == 0


def test_a_scene_with_no_seed_is_left_as_it_is(command_line):
    theirs = json.loads(command_line("run", "pool-break", "--until", "rest", "--json"))
    assert carom.sweep("pool-break", until="rest").runs["time"].tolist() == [theirs["time"]]


def test_seeds_make_the_runs_of_a_fixed_scene_differ_and_repeat():
    def times(jitter):
        return carom.sweep("pool-break", jitter, seeds=3, until="rest").runs["time"].tolist()

    assert len(set(times({}))) == 3
    assert times({}) == times({"jitter": 0.001})
    assert len(set(times({"jitter": 0}))) == 1


@pytest.mark.parametrize(
    ("kind", "reason"),
    [("raise", "ZeroDivisionError: no luck"), ("die", "its process ended with signal 9, Killed")],
)
def test_a_run_that_fails_is_a_row_and_the_rest_go_on(kind, reason):
    result = carom.sweep(recipes.hazard, {"kind": kind}, seeds=4, workers=1)
    assert result.runs["failure"].tolist() == ["", reason, "", ""]
    assert np.isnan(result.runs["y"]).tolist() == [False, True, False, False]
    (row,) = result.means.rows
    assert (row["runs"], row["failed"], row["y"], row["failure"]) == (3, 1, 8 / 3, reason)


@pytest.mark.parametrize(
    ("scene", "grid", "reason"),
    [
        ("gas", {**GAS, "packing": 2}, "packing"),
        ("gas", GAS, "packing"),
        ("cradle", {"restitutoin": 1}, 'did you mean "restitution"'),
        ("cradle", {"balls.99.mass": 1}, "balls.99.mass names nothing"),
        (lambda: 3, {}, "must return a World or a dict, not int"),
        (
            lambda: {"y": [1]},
            {},
            "'y' must be a number, text or a table with named columns, not list",
        ),
    ],
)
def test_a_bad_point_says_why(scene, grid, reason):
    assert reason in carom.sweep(scene, grid).runs["failure"][0]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"grid": {"slope": []}}, "slope has no values"),
        ({"grid": {"seed": [1]}}, "'seed' can't be a parameter"),
        ({"grid": {"a": range(10**6), "b": range(10**6)}}, "at most 10,000,000 runs"),
        ({"seeds": [1, 1]}, "a repeat would shrink the errors"),
        ({"seeds": 0}, "seeds must be a whole number, 1 or more"),
        ({"workers": 0}, "workers must be a whole number, 1 or more"),
        ({"until": "soon"}, "until must be a number"),
    ],
)
def test_a_bad_sweep_is_refused_before_it_starts(keys, message):
    with pytest.raises(carom.Error, match=message):
        carom.sweep(recipes.line, keep="kept", **keys)
    assert not Path("kept").exists()


def test_a_result_never_hides_a_parameter():
    runs = carom.sweep(lambda x, y: {"x": x, "y": 2 * y}, {"x": 1, "y": [0, 2]}).runs
    assert runs.rows[1] == {"x": 1, "y": 2, "seed": None, "result_y": 4, "failure": ""}


def test_kept_runs_are_not_done_again_as_a_sweep_grows():
    first = carom.sweep(recipes.noted, {"folder": "."}, seeds=2, keep="kept")
    second = carom.sweep(recipes.noted, {"folder": "."}, seeds=4, keep="kept")
    assert calls() == [1, 2, 3, 4]
    assert second.runs.rows[:2] == first.runs.rows


def test_a_failed_run_is_tried_again():
    def run():
        return carom.sweep(recipes.noted, {"folder": "later"}, seeds=1, keep="kept").means

    assert run()["failed"] == [1]
    Path("later").mkdir()
    assert run()["failed"] == [0]


def test_a_file_that_was_cut_anywhere_resumes():
    def run():
        return carom.sweep(recipes.line, {"slope": 0.1}, seeds=2, keep="kept", workers=1)

    whole = run()
    content = Path("kept").read_bytes()
    for length in range(0, len(content), 23):
        Path("kept").write_bytes(content[:length])
        assert run() == whole
        assert Path("kept").read_bytes() == content


def test_a_stored_file_of_runs_opens():
    Path("kept").write_bytes((HERE / "fixtures/version-1.jsonl").read_bytes())
    scene = {"balls": [{"position": [0, 0], "radius": 1}]}
    with pytest.warns(UserWarning, match="begun with revision 1 of the physics"):
        runs = carom.sweep(scene, {"restitution": [0.5]}, seeds=2, until=1, keep="kept").runs
    assert runs["from_the_file"].tolist() == [0.1, 0.2]


def test_a_sweep_that_revision_1_began_goes_on():
    Path("kept").write_bytes((HERE / "fixtures/pile-1.jsonl").read_bytes())
    scene = HERE.parent / "cli/fixtures/pile-1.json"
    with pytest.warns(UserWarning, match="begun with revision 1 of the physics"):
        runs = carom.sweep(scene, {"restitution": [0.2, 0.5, 0.8]}, until=1, keep="kept").runs
    assert runs["energy_end"].tolist()[:2] == [34.47447883224376, 34.69153069413426]
    assert len(Path("kept").read_text().splitlines()) == 4


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: "x,y\n1,2\n", "does not hold the runs of a sweep"),
        (lambda text: "notes", "does not hold the runs of a sweep"),
        (lambda text: text.replace('sweep": 1', 'sweep": 2'), "from a newer carom"),
        (lambda text: text.replace('"until": 1.0', '"until": 2'), "whose until is 2, not 1.0"),
        (lambda text: text.replace("sha256 ", "sha256 0"), "another sweep, whose scene is"),
        (lambda text: text.replace('"results"', "oops"), "line 2 is damaged"),
    ],
)
def test_a_file_that_does_not_fit_is_left_as_it_is(pair, change, message):
    carom.sweep(pair, until=1, keep="kept")
    text = change(Path("kept").read_text())
    Path("kept").write_text(text)
    with pytest.raises(carom.Error, match=message):
        carom.sweep(pair, until=1, keep="kept")
    assert Path("kept").read_text() == text


def test_a_function_with_other_arguments_is_another_sweep():
    carom.sweep(partial(recipes.line, 1), seeds=1, keep="kept")
    with pytest.raises(carom.Error, match="another sweep"):
        carom.sweep(partial(recipes.line, 2), seeds=1, keep="kept")


@pytest.mark.parametrize("radii", [(0.3, 0.5), [0.3, 0.5], np.array([0.3, 0.5])])
def test_a_mixture_of_a_bare_pair_of_radii_is_refused(radii):
    with pytest.raises(carom.Error, match=r"radii=\[\(0.3, 0.5\)\]"):
        carom.sweep("gas", {**GAS, "packing": 0.3, "radii": radii, "mixture": 0.5}, until=1)


def test_a_mixture_takes_a_pair_inside_a_list_also_beside_one_size():
    grid = {**GAS, "packing": 0.3, "radii": [(0.3, 0.5), 0.5], "mixture": 0.5}
    assert carom.sweep("gas", grid, until=1).means["runs"].tolist() == [1, 1]


def is_running(process_id):
    state = Path(f"/proc/{process_id}/stat")
    try:
        return state.read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_sweep_leaves_no_process_and_resumes(stop):
    call = "carom.sweep(recipes.held_gas, dict(folder='.', packing=0.3), seeds=8, until=2{})"
    program = (
        f"import signal, sys; sys.path.append({str(HERE)!r}); import carom, recipes;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
    )
    keeping = call.format(", keep='kept', workers=2")
    with subprocess.Popen([sys.executable, "-B", "-c", program + keeping]) as process:
        try:
            wait_until(lambda: Path("kept").exists() and Path("kept").read_text().count("\n") == 8)
            wait_until(lambda: Path("held").exists() and Path("held").read_text())
            with pytest.raises(carom.Error, match="another sweep is writing"):
                eval(keeping)
        finally:
            os.kill(process.pid, stop)
    wait_until(lambda: not is_running(int(Path("held").read_text())))
    assert eval(keeping) == eval(call.format(""))
    assert Path("kept").read_text().count("\n") == 9


def test_the_bar_counts_runs_and_failures_only_when_asked(capsys):
    carom.sweep(recipes.hazard, {"kind": "raise"}, seeds=4)
    assert capsys.readouterr().err == ""
    carom.sweep(recipes.hazard, {"kind": "raise"}, seeds=4, progress=True)
    drawings = [drawing.strip() for drawing in capsys.readouterr().err.split("\r")]
    assert " 0/4 " in drawings[1]
    assert " 4/4 " in drawings[-1]
    assert drawings[-1].endswith(", 1 failed]")


def test_text_stays_text_in_a_sheet_a_page_and_a_terminal():
    text = '=A1,"<b>\x1b'
    result = carom.sweep(lambda name: {"y": -0.1 - 0.2}, {"name": text})
    result.runs.to_csv("runs.csv")
    with open("runs.csv") as file:
        (row,) = csv.DictReader(file)
    assert (row["name"], float(row["y"])) == ("'" + text, -0.1 - 0.2)
    assert "&lt;b&gt;" in result._repr_html_()
    assert r"<b>\x1b" in repr(result)

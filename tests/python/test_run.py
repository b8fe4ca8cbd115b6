"""Runs with a trajectory, a checkpoint and a callback."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import carom

KEPT = {"warmup": 1, "tables": ["rdf", "msd"], "fps": 4}
FILES = {"trajectory": "frames.csv", "events": "hits.csv", "checkpoint": "run.carom"}


def outcome(world, result):
    """All that a run leaves, but for what the wall clock decides."""
    summary = {**result.summary, "simulate_seconds": None}
    tables = {name: table.tobytes() for name, table in result.tables.items()}
    files = [Path(FILES[key]).read_bytes() for key in ("trajectory", "events")]
    return world.hash(), summary, tables, files


@pytest.fixture
def unbroken(discs):
    world = discs.copy()
    whole = outcome(world, world.run(6, **KEPT, **FILES))
    for name in FILES.values():
        os.remove(name)
    return whole


def press_ctrl_c_at(time):
    return lambda world: world.time == time and signal.default_int_handler(signal.SIGINT, None)


@pytest.mark.parametrize("extension", ["csv", "xyz", "dump"])
def test_the_files_are_those_of_the_command_line(extension, discs, command_line):
    discs.save("discs.carom")
    flags = [f"--trajectory=theirs.{extension}", "--fps=5", "--events=their_hits.csv"]
    command_line("run", "discs.carom", "--until=2", *flags)
    discs.run(2, trajectory=Path(f"ours.{extension}"), fps=5, events="our_hits.csv")
    assert Path(f"ours.{extension}").read_bytes() == Path(f"theirs.{extension}").read_bytes()
    assert Path("our_hits.csv").read_bytes() == Path("their_hits.csv").read_bytes()


def test_a_callback_sees_the_world_at_even_times(pair):
    seen = []
    pair.run(2, callback=lambda world: seen.append((world.time, *world.positions[:, 0])), every=0.5)
    assert seen == [(0, 2, 6), (0.5, 3, 6), (1, 4, 6), (1.5, 5, 6), (2, 5, 7)]


def test_a_callback_comes_with_each_frame_and_changes_no_bit(discs):
    twin, times = discs.copy(), []
    discs.run(1, trajectory="frames.csv", fps=10, callback=lambda world: times.append(world.time))
    assert times == np.unique(np.genfromtxt("frames.csv", delimiter=",")[1:, 0]).tolist()
    assert times == [step / 10 for step in range(11)]
    twin.advance(1)
    assert twin.hash() == discs.hash()


def test_only_true_from_a_callback_stops_the_run(pair):
    assert not pair.copy().run(5, callback=lambda world: 7, every=1).summary["interrupted"]
    summary = pair.run(5, callback=lambda world: world.positions[1, 0] > 8, every=1).summary
    assert (summary["time"], summary["interrupted"], pair.time) == (3, True, 3)


def test_a_callback_may_copy_the_world_but_not_change_it(pair):
    copies = []

    def meddle(world):
        copies.append(world.copy())
        if world.time == 1:
            world.push(0, (1, 0))

    with pytest.raises(RuntimeError, match="may read or copy it, but not change it"):
        pair.run(5, callback=meddle, every=1)
    assert [world.time for world in copies] == [0, 1]
    assert pair.hash() == copies[1].hash()


@pytest.mark.parametrize("start", ["the scene", "the stopped world", "the checkpoint"])
def test_a_run_goes_on_after_ctrl_c_as_if_it_had_not_stopped(start, discs, unbroken):
    stopped = discs.copy()
    with pytest.raises(KeyboardInterrupt):
        stopped.run(6, **KEPT, **FILES, callback=press_ctrl_c_at(2.5))
    assert stopped.time == 2.5
    assert Path("frames.csv").read_text().splitlines()[-1].startswith("2.5,99,")
    worlds = {"the scene": discs, "the stopped world": stopped}
    world, times = worlds.get(start) or carom.load("run.carom"), []
    result = world.run(6, **KEPT, **FILES, callback=lambda now: times.append(now.time), every=1)
    assert times == [3, 4, 5, 6]
    assert outcome(world, result) == unbroken


def test_a_run_goes_on_after_its_process_is_killed(discs, unbroken):
    discs.save("discs.carom")
    program = f"""if True:
        import carom, os
        die = lambda world: world.time == 3.25 and os.kill(os.getpid(), 9)
        carom.load("discs.carom").run(6, **{KEPT}, **{FILES}, checkpoint_every=0, callback=die)"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == -signal.SIGKILL
    assert carom.load("run.carom").time == 3.25
    assert outcome(discs, discs.run(6, **KEPT, **FILES)) == unbroken


def test_a_real_ctrl_c_between_slices_is_kept_in_the_checkpoint(discs):
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    with pytest.raises(KeyboardInterrupt):
        discs.run(1e15, checkpoint="run.carom")
    signal.signal(signal.SIGALRM, previous)
    assert carom.load("run.carom").hash() == discs.hash()


def test_the_command_line_and_python_resume_each_other(discs, unbroken, command_line):
    with pytest.raises(KeyboardInterrupt):
        discs.copy().run(6, **KEPT, **FILES, callback=press_ctrl_c_at(2))
    flags = [f"--{key}={name}" for key, name in FILES.items()]
    theirs = json.loads(command_line("run", "run.carom", "--json", *flags))
    assert {**theirs, "simulate_seconds": None} == unbroken[1]
    assert outcome(discs, discs.run(**KEPT, **FILES)) == unbroken


def test_a_checkpoint_of_another_run_is_refused_and_kept(discs):
    start = discs.copy()
    discs.run(1, checkpoint="run.carom")
    kept = Path("run.carom").read_bytes()
    with pytest.raises(carom.Error, match="carom began without rdf"):
        start.run(2, tables="rdf", checkpoint="run.carom")
    discs.push(0, (1, 0))
    with pytest.raises(carom.Error, match="neither began nor stopped at this world"):
        discs.run(2, checkpoint="run.carom")
    discs.save("plain.carom")
    with pytest.raises(carom.Error, match="exists, and is not a checkpoint"):
        discs.run(2, checkpoint="plain.carom")
    assert (start.time, discs.time, Path("run.carom").read_bytes()) == (0, 1, kept)


@pytest.mark.parametrize(
    ("keys", "error", "message"),
    [
        ({"trajectory": "a.gif"}, carom.Error, "trajectory a.gif: unknown format"),
        ({"trajectory": True}, carom.Error, "trajectory must be the name of a file"),
        ({"trajectory": "a.csv", "events": "a.csv"}, carom.Error, "name the same file"),
        ({"trajectory": "a.csv", "fps": 0}, carom.Error, "fps must be above 0"),
        ({"trajectory": "nowhere/a.csv"}, OSError, "nowhere/a.csv"),
        ({"checkpoint": "a.json"}, carom.Error, "end the name with .carom"),
        ({"checkpoint": "a.carom", "checkpoint_every": -1}, carom.Error, "must be 0 or more"),
        ({"fps": 3}, carom.Error, "fps needs a trajectory or a callback"),
        ({"callback": 3}, carom.Error, "callback must be a function"),
        ({"callback": print, "every": 0}, carom.Error, "every must be above 0"),
        ({"callback": print, "every": 1e-20}, carom.Error, "too close"),
    ],
)
def test_a_bad_run_changes_nothing_and_leaves_no_file(keys, error, message, discs):
    before = discs.hash()
    with pytest.raises(error, match=message):
        discs.run(1, **keys)
    assert (discs.hash(), os.listdir()) == (before, [])

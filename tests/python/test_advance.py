"""An advance is cut into slices, for Ctrl-C, and nobody can tell."""

import csv
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import carom

FOR_EVER = 1e15


def test_steps_are_summed_with_compensation(pair):
    for _ in range(120):
        pair.advance(1 / 60)
    assert pair.time == 2


def test_the_events_of_all_slices_are_those_of_the_command_line(discs, command_line):
    discs.save("discs.json")
    command_line("run", "discs.json", "--until", 500, "--events", "events.csv")
    with open("events.csv") as file:
        theirs = [(float(row["time"]), int(row["a"])) for row in csv.DictReader(file)]
    discs.advance(500, record="hit")
    assert len(theirs) > 30_000
    assert discs.events[["time", "ball"]].tolist() == theirs
    discs.advance(1)
    assert discs.events.size == 0


@pytest.mark.parametrize("budget", [0, 1, 16, 17, 40_000])
def test_a_budget_counts_across_slices(discs, budget):
    assert discs.advance(FOR_EVER, max_collisions=budget).stop == "budget"
    assert sum(discs.collision_counts.values()) == budget


@pytest.mark.parametrize("budget", [0, 17, 300_000])
def test_a_budget_of_work_counts_across_slices_and_changes_no_bit(discs, budget):
    twin = discs.copy()
    assert discs.advance(FOR_EVER, max_work=budget).stop == "budget"
    assert sum(discs.collision_counts.values()) == budget
    end = discs.time + 1
    assert discs.advance_to(end, max_work=10**9) == twin.advance_to(end)
    assert discs.hash() == twin.hash()


def test_a_budget_of_work_is_a_whole_number(pair):
    with pytest.raises(carom.Error, match="max_work"):
        pair.advance(1, max_work=-1)


def test_threads_change_no_bit(discs):
    twin = discs.copy()
    discs.advance(20)
    twin.advance(20, threads=2)
    assert twin.hash() == discs.hash()


def interrupt_soon():
    """The timer's thread gets its turn only if the call lets go of the GIL."""
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()


def interrupted(call):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    interrupt_soon()
    with pytest.raises(KeyboardInterrupt):
        call()
    signal.signal(signal.SIGINT, previous)


@pytest.mark.parametrize("call", [carom.World.advance, carom.World.run])
def test_ctrl_c_leaves_a_world_that_goes_on_with_the_same_bits(call, discs):
    twin = discs.copy()
    interrupted(lambda: call(discs, FOR_EVER))
    end = discs.time + 1
    discs.advance_to(end)
    twin.advance_to(end)
    assert discs.hash() == twin.hash()


def test_ctrl_c_ends_ticks_that_an_edit_began_after_a_long_sleep():
    floor = {"type": "plane", "position": [0, 0], "normal": [0, 1]}
    world = carom.World([[0, 1]], radii=1, gravity=[0, -10], restitution=0, obstacles=[floor])
    world.advance(1e9)
    world.set_velocity(0, (1, 0))
    interrupted(lambda: world.advance(1e9))
    assert world.time < 2e9


def test_ctrl_c_ends_a_batch_with_one_endless_shot(pair):
    pair.velocities = (0, 0)
    interrupted(lambda: pair.play_shots(0, velocity=[[0, 0], [1, 2]], duration=FOR_EVER))
    assert pair.advance(1).time == 1


def test_a_signal_handler_may_save_the_world_but_not_edit_it(discs):
    def handler(*_):
        discs.save("checkpoint.carom")
        discs.push(0, (1, 0))

    previous = signal.signal(signal.SIGINT, handler)
    interrupt_soon()
    with pytest.raises(RuntimeError, match="middle of another call"):
        discs.advance(FOR_EVER)
    signal.signal(signal.SIGINT, previous)
    assert carom.load("checkpoint.carom").hash() == discs.hash()


def test_a_second_thread_is_refused_and_does_not_race(discs):
    refusals = []

    def intrude():
        try:
            while True:
                discs.hash()
        except RuntimeError as error:
            refusals.append(str(error))
        os.kill(os.getpid(), signal.SIGINT)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=intrude).start()
    with pytest.raises(KeyboardInterrupt):
        discs.advance(FOR_EVER)
    signal.signal(signal.SIGINT, previous)
    assert "give each thread a copy" in refusals[0]


def test_threads_may_copy_one_world_and_each_run_their_own(discs):
    def run(_):
        world = discs.copy()
        world.advance(30)
        return world.hash()

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(run, range(12))) == {run(0)}


def test_python_exits_cleanly_while_a_daemon_thread_advances(discs):
    discs.save("discs.json")
    program = """if True:
        import carom, threading, time
        world = carom.load("discs.json")
        threading.Thread(target=world.advance, args=[1e15], daemon=True).start()
        time.sleep(0.2)
        class Slow:
            def __del__(self, sleep=time.sleep): sleep(0.3)
        last = Slow()"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0

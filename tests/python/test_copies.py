"""Copies and pickles go on bit for bit."""

import copy
import json
import pickle
import struct
from fractions import Fraction
from pathlib import Path

import pytest

import carom

TESTS = Path(__file__).resolve().parents[1]


def assigned(world):
    twin = carom.World(dimensions=world.dimensions)
    twin.assign(world)
    return twin


def saved(world):
    world.save("world.carom")
    return carom.load("world.carom")


WAYS = {
    "file": saved,
    "method": carom.World.copy,
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "assign": assigned,
    "pickle": lambda world: pickle.loads(pickle.dumps(world)),
    "oldest pickle": lambda world: pickle.loads(pickle.dumps(world, protocol=0)),
}


@pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
@pytest.mark.parametrize("name", ["bowl", "pool-break", "gas-3d"])
def test_a_twin_goes_on_with_the_same_bits(way, name):
    world = carom.load(name)
    world.remove_ball(3)
    for _ in range(49):
        world.advance(1 / 60)
    twin = way(world)
    for _ in range(40):
        assert twin.advance(1 / 60) == world.advance(1 / 60)
    assert twin.hash() == world.hash()
    assert twin.to_dict() == world.to_dict()
    assert twin.balls.tolist() == world.balls.tolist()


@pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
def test_a_twin_keeps_what_the_sum_of_steps_has_rounded_away(way):
    world = carom.World()
    for _ in range(120):
        world.advance(1 / 60)
        world = way(world)
    assert world.time == 2


class Level(carom.World):
    pass


@pytest.mark.parametrize("way", ["copy", "deepcopy", "pickle"])
def test_a_subclass_keeps_its_type_and_attributes(way):
    level = Level()
    level.scores = [3]
    twin = WAYS[way](level)
    assert (type(twin), twin.scores) == (Level, [3])
    assert (twin.scores is level.scores) == (way == "copy")


def stored_pickle(snapshot, time=0.0, version=1):
    """Version 1, opcode by opcode, as `pickle.dumps` writes it but for its memo."""

    def text(word):
        return b"\x8c" + bytes([len(word)]) + word.encode()

    return b"".join([
        b"\x80\x04", text("carom"), text("World"), b"\x93)\x81}(",
        text("version"), b"K", bytes([version]),
        text("snapshot"), b"B", len(snapshot).to_bytes(4, "little"), snapshot,
        text("steps"), b"G", struct.pack(">d", time), b"G", bytes(8), b"\x86",
        text("attributes"), b"}ub.",
    ])  # fmt: skip


def test_a_pickle_of_revision_1_opens_whole_and_goes_on():
    """The same carom wrote both files, after 49 steps of 1/60. They must never change."""
    recorded = json.loads((TESTS / "python/fixtures/version-1.json").read_text())
    with pytest.warns(UserWarning, match="saved with revision 1 of the physics"):
        world = pickle.loads((TESTS / "python/fixtures/version-1.pickle").read_bytes())
    del recorded["scene"]["rest"]  # It was derived.
    assert {**world.to_dict(), "version": 1} == recorded["scene"]
    assert world.balls.tolist() == recorded["balls"]
    assert world.collision_counts == recorded["collision_counts"]
    for step in range(50, 121):
        assert world.advance(1 / 60).time == float(step * Fraction(1 / 60))
    assert world.advance(60, until_rest=True).stop == "rest"


def test_a_pickle_names_only_the_public_class(pair):
    assert b"carom._" not in pickle.dumps(pair)


def test_a_newer_or_damaged_pickle_is_refused(pair):
    snapshot = pair.__getstate__()["snapshot"]
    with pytest.raises(carom.Error, match="newer carom"):
        pickle.loads(stored_pickle(snapshot, version=2))
    with pytest.raises(carom.Error, match="damaged"):
        pickle.loads(stored_pickle(snapshot[:-9]))

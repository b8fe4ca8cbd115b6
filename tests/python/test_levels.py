"""Polygons, blocks, arcs, lathes and meshes, and balls that turn."""

import math
import pickle
from pathlib import Path

import numpy as np
import pytest

import carom

FLOOR = {"vertices": [[-9, 0, -9], [-9, 0, 9], [9, 0, 0]], "triangles": [[0, 1, 2]]}
FLOOR_OBJ = "v -9 0 -9\nv -9 0 9\nv 9 0 0\nf 1 2 3\n"


def time_of_landing(world):
    """Of a ball of radius 1 that moves down from y = 5 at a speed of 1."""
    up = np.eye(world.dimensions)[1]
    world.add_ball(5 * up, 1, velocity=-up)
    return world.advance(99, stop_at="hit").time


@pytest.mark.parametrize(
    ("dimensions", "keys", "time"),
    [
        (2, {"type": "polygon", "points": [[-1, 0], [1, 0], [0, 2]]}, 2),
        (2, {"type": "block", "position": (0, 0), "size": (6, 2), "orientation": math.pi / 2}, 1),
        (2, {"type": "arc", "position": (0, 0), "radius": 3, "angles": (-3, 0)}, 7),
        (2, {"type": "chain", "points": [[1, 0], [-1, 0]], "one_way": True}, 99),
        (
            3,
            {"type": "lathe", "position": (0, 0, 0), "axis": (0, 1, 0), "points": [[0, 1], [2, 1]]},
            3,
        ),
        (3, {"type": "mesh", **FLOOR, "position": (0, -1, 0)}, 5),
    ],
)
def test_each_shape_stops_a_ball_and_reads_back_as_its_keys(dimensions, keys, time):
    given = carom.World(dimensions=dimensions, obstacles=[keys])
    rebuilt = carom.World(dimensions=dimensions)
    rebuilt.add_obstacle(**given.obstacle(0))
    assert time_of_landing(given) == pytest.approx(time)
    assert time_of_landing(rebuilt) == pytest.approx(time)


def test_a_mesh_takes_arrays_of_any_dtype_and_order_and_gives_arrays():
    vertices = np.asfortranarray(FLOOR["vertices"], np.float32)
    world = carom.World(dimensions=3)
    mesh = world.add_obstacle("mesh", vertices=vertices, triangles=np.uint8([[0, 1, 2]]))
    assert world.obstacle(mesh)["vertices"].tolist() == FLOOR["vertices"]
    assert world.obstacle(mesh)["triangles"].dtype == np.uint32
    world.set_obstacle(mesh, vertices=vertices + np.array([0, 1, 0]))
    assert time_of_landing(world) == pytest.approx(3)


def test_a_mesh_comes_from_a_file_and_a_pickle_no_longer_needs_that():
    path = Path("floor.obj")
    path.write_text(FLOOR_OBJ)
    assert [array.tolist() for array in carom.read_mesh(path)] == list(FLOOR.values())
    added = carom.World(dimensions=3)
    added.add_obstacle("mesh", file=path)
    pickles = map(pickle.dumps, [added, carom.World(obstacles=[{"type": "mesh", "file": path}])])
    path.unlink()
    assert [time_of_landing(pickle.loads(each)) for each in pickles] == pytest.approx([4, 4])
    with pytest.raises(FileNotFoundError):
        added.add_obstacle("mesh", file=path)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"triangles": [[0, 1, 2], [0, 1, 3]]}, r"triangles\[1\] names vertex 3"),
        ({"triangles": [[0, 1, 2], [0, -1, 2]]}, r"triangles\[1\]\[1\] must be a whole number"),
        ({"triangles": [0, 1, 2]}, r"triangles must have the shape \(count, 3\)"),
        (
            {"vertices": [[0, 0, 0], [1, 0, 0], [0, math.nan, 1]]},
            r"triangles\[0\] must have finite",
        ),
        ({"file": "floor.obj"}, "vertices.* and .*triangles"),
    ],
)
def test_a_bad_mesh_is_refused_with_its_triangle(change, message):
    keys = {"type": "mesh", **FLOOR, **change}
    with pytest.raises(carom.Error, match=message):
        carom.World(dimensions=3).add_obstacle(**keys)
    with pytest.raises(carom.Error, match=message):
        carom.World([[0, 5, 0]], radii=1, obstacles=[keys])


def test_balls_turn_with_their_spin():
    world = carom.World(dimensions=2)
    world.add_balls([[0, 0], [5, 0]], radii=1, orientation=[0, 0.5], angular_velocity=[1, -2])
    world.advance(1)
    assert world.angles == pytest.approx([1, -1.5])
    assert world.angle(1) == pytest.approx(-1.5)
    assert world.orientations.shape == (2, 4)
    for turn in (world.orientations[0], world.orientation(0), world.ball(0)["orientation"]):
        assert turn == pytest.approx([0, 0, math.sin(0.5), math.cos(0.5)])
    world.set_ball(0, orientation=None)
    assert world.angle(0) == 0


def test_twists_and_pushes_off_the_centre_change_the_spin():
    world = carom.World([[1, 1]], radii=1, masses=5)  # Its moment of inertia is 2.
    world.set_angular_velocity(0, 1)
    world.twist(0, 4)
    world.push_at(0, (0, 10), (2, 1))
    assert world.angular_velocity(0) == pytest.approx([0, 0, 1 + 2 + 5])
    assert world.velocity(0) == pytest.approx([0, 2])
    with pytest.raises(carom.Error, match="angular_impulse must be 3 numbers"):
        carom.World([[0, 0, 0]], radii=1).twist(0, 4)


def test_an_obstacle_has_the_orientation_of_its_turns_in_their_order():
    world = carom.World(dimensions=3)
    board = world.add_obstacle("block", position=(0, 0, 0), size=(1, 1, 1))
    for axis in ([1, 0, 0], [0, 1, 0]):
        world.set_motion(board, angular_velocity=np.multiply(axis, math.pi / 2))
        world.advance(1)
    assert world.obstacle_orientation(board) == pytest.approx([0.5, 0.5, -0.5, 0.5])

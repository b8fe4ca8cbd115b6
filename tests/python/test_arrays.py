"""Arrays of every kind go in, and those that come out are safe to keep."""

import gc

import numpy as np
import pytest

import carom

PLACES = np.array([[2, 5], [6, 4], [9, 7]])


def unaligned(array):
    return np.frombuffer(b"\0" + array.astype(float).tobytes(), offset=1).reshape(array.shape)


FORMS = {
    "list": lambda array: array.tolist(),
    "fortran": lambda array: np.asfortranarray(array, float),
    "strided": lambda array: np.repeat(array.astype(float), 3, axis=0)[::3],
    "backwards": lambda array: array[::-1].astype(float)[::-1],
    "unaligned": unaligned,
    **{
        dtype: lambda array, dtype=dtype: array.astype(dtype)
        for dtype in ["uint8", "int64", "float16", "float32", ">f8", "longdouble", "object"]
    },
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_any_dtype_order_or_stride_serves(form):
    world = carom.World(form(PLACES), velocities=form(PLACES + 1), radii=form(np.array([1, 2, 1])))
    world.add_balls(form(PLACES + 20), radii=1, masses=form(np.array([3, 4, 5])))
    assert world.positions.tolist() == [*PLACES.tolist(), *(PLACES + 20).tolist()]
    assert world.velocities[:3].tolist() == (PLACES + 1).tolist()
    assert world.radii.tolist() == [1, 2, 1, 1, 1, 1]
    assert world.masses.tolist() == [1, 1, 1, 3, 4, 5]

    world.velocities = form(np.vstack([PLACES, PLACES]))
    world.set_velocity(0, form(PLACES)[2])
    world.set_ball(1, velocity=form(PLACES)[0])
    assert world.velocities[:3].tolist() == [[9, 7], [2, 5], [9, 7]]


def test_three_columns_make_a_world_in_space():
    world = carom.World([[0, 0, 4]], radii=1, gravity=[0, 0, -2])
    world.advance(1)
    assert (world.dimensions, world.positions.tolist()) == (3, [[0, 0, 3]])


def test_an_empty_world_has_arrays_of_the_right_shape():
    world = carom.World(np.empty((0, 3)), radii=1)
    world.advance(1)
    assert world.positions.shape == world.velocities.shape == world.events["point"].shape == (0, 3)


def test_arrays_outlive_their_world_and_never_change(pair):
    world = pair.copy()
    world.advance(2, record="hit")
    positions, events = world.positions, world.events
    world.add_balls(np.full((1000, 2), 1.0) + np.arange(1000)[:, None] / 200, radii=0.001)
    world.advance(5, record="all")
    del world
    gc.collect()
    assert positions.tolist() == [[5, 5], [7, 5]]
    assert events["time"].tolist() == [1.5]


def test_a_world_keeps_no_hold_on_the_arrays_that_made_it():
    places = PLACES.astype(float)
    world = carom.World(places, radii=1)
    places[:] = 0
    assert world.positions.tolist() == PLACES.tolist()


def test_a_write_that_would_be_lost_is_an_error(pair):
    with pytest.raises(ValueError, match="read-only"):
        pair.positions[0] = (3, 3)
    with pytest.raises(AttributeError):
        pair.velocites = 0


def test_whole_arrays_can_be_assigned(pair):
    pair.positions = [[2, 2], [6, 7]]
    pair.velocities = (1, 0)
    pair.advance(1)
    assert pair.positions.tolist() == [[3, 2], [7, 7]]


def test_assigning_wakes_only_the_balls_that_change():
    world = carom.World(gravity=[0, -1])
    world.add_balls([[0, 0], [9, 0]], radii=1, asleep=True)
    world.velocities = [[0, 0], [1, 0]]
    assert world.asleep.tolist() == [True, False]


def test_every_number_of_a_ball_can_be_an_array():
    world = carom.World()
    added = world.add_balls(
        PLACES, radii=1, angular_velocity=[1, 2, 3], group=[1, 2, 4], friction=0.3
    )
    assert added.tolist() == [0, 1, 2]
    assert world.angular_velocities.tolist() == [[0, 0, 1], [0, 0, 2], [0, 0, 3]]
    assert (world.ball(2)["group"], world.ball(2)["friction"]) == (4, 0.3)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"radii": [1, -1, 1]}, "ball 1: radius must"),
        ({"radii": [1, 1]}, r"radii must be one number or have the shape \(3,\), not \(2,\)"),
        ({"radii": None}, "radii must be given"),
        ({"radii": 1j}, "radii must be an array of real numbers, but its dtype is complex"),
        ({"radii": "1"}, "radii must be an array of real numbers"),
        ({"radii": np.ma.masked_equal([1, 2, 1], 2)}, "some are masked"),
        ({"velocities": [[0, 0], [0, 0], [np.inf, 0]]}, "ball 2: velocity"),
        ({"group": [1, 1.5, 1]}, "ball 1: group must be a whole number"),
        ({"fiction": 1}, 'did you mean "friction"'),
        ({"radius": 1}, "radius is given twice"),
        ({"positions": [[1, 2, 3]]}, r"positions must have the shape \(balls, 2\), not \(1, 3\)"),
    ],
)
def test_a_bad_array_adds_no_ball(pair, keys, message):
    with pytest.raises(carom.Error, match=message):
        pair.add_balls(**{"positions": PLACES, "radii": 1, **keys})
    assert pair.ball_count == 2


def test_a_bad_assignment_moves_no_ball(pair):
    with pytest.raises(carom.Error, match="ball 1: position"):
        pair.positions = [[3, 3], [np.nan, 3]]
    assert pair.positions.tolist() == [[2, 5], [6, 5]]


def test_a_deep_overlap_is_an_error_unless_it_is_allowed():
    with pytest.raises(carom.Error, match=r"^ball 0 overlaps ball 1 by 100%"):
        carom.World([[0, 0], [1, 0]], radii=1)
    assert carom.World([[0, 0], [1, 0]], radii=1, allow_overlap=True).max_overlap == 1


def test_the_box_reads_back_and_makes_another_world():
    box = {"min": [-1, 0], "max": [3, 9], "periodic": [True, False], "restitution": 0.5}
    world = carom.World(box=box)
    assert (world.box["min"], world.box["max"]) == ((-1, 0), (3, 9))
    assert (world.box["periodic"], world.box["friction"]) == ([True, False], None)
    assert world.box_size.tolist() == [4, 9]
    assert carom.World(box=world.box).to_dict() == world.to_dict()
    open_space = carom.World(gravity=[0, -1])
    assert (open_space.box, open_space.box_size) == (None, None)


def test_assigned_masses_and_radii_decide_the_next_hit(pair):
    pair.masses = [3, 1]
    pair.radii = 1
    pair.advance(1.5, record="hit")
    assert pair.events["time"].tolist() == [1]
    assert pair.velocities.tolist() == [[1, 0], [3, 0]]


def test_spins_are_assigned_as_vectors_or_in_2d_as_numbers(pair):
    pair.angular_velocities = [1, -2]
    assert pair.angular_velocities.tolist() == [[0, 0, 1], [0, 0, -2]]
    pair.angular_velocities = pair.angular_velocities / 2
    pair.advance(1)
    assert pair.angles == pytest.approx([0.5, -1])


def test_assigning_leaves_asleep_the_balls_that_stay_as_they_are():
    world = carom.World(box={"min": [0, 0], "max": [9, 9]}, gravity=[0, -1])
    world.add_balls([[1, 1], [5, 1]], radii=1, asleep=True)
    world.masses = [1, 2]
    world.angular_velocities = 0
    world.names = ["a", "b"]
    assert world.asleep.tolist() == [True, False]


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("masses", [5, -1], "ball 1: mass must be"),
        ("masses", [1, 2, 3], r"shape \(2,\)"),
        ("radii", [0.1, -1], "ball 1: radius must be"),
        ("angular_velocities", [1, np.nan], "ball 1: angular_velocity must"),
        ("names", ["a", 3], "row 1 is 3"),
    ],
)
def test_a_bad_row_changes_no_ball(name, values, message, pair):
    before = pair.to_dict()
    with pytest.raises(carom.Error, match=message):
        setattr(pair, name, values)
    assert pair.to_dict() == before

"""The cue, and batches of shots."""

import numpy as np
import pytest

import carom


def test_a_strike_gives_the_speed_of_the_formula():
    table = carom.load("pool")
    table.strike(0, speed=2, direction=(0, 3), tip=(0, 0.4))
    speed = 2 * 2 / (1 + 0.170097 / 0.567 + 2.5 * 0.4**2)
    assert table.velocity(0) == pytest.approx([0, speed])
    assert table.angular_velocities[0] == pytest.approx([-2.5 * 0.4 * speed / 0.028575, 0, 0])


@pytest.mark.parametrize("threads", [0, 1, 3])
def test_each_shot_of_a_batch_ends_as_it_does_alone(threads):
    table = carom.load("pool-break")
    table.advance(60, until_rest=True)
    table.remove_ball(4)
    before = table.hash()
    random = np.random.default_rng(2)
    speeds, directions = random.uniform(1, 4, 60), random.normal(size=(60, 2))
    cue = {"tip": (0.1, -0.2), "elevation": 0.1, "cue_mass": 0.5}
    shots = table.play_shots(
        0, speed=speeds, direction=directions, record="pocket", threads=threads, **cue
    )
    assert (len(shots), table.hash()) == (60, before)
    assert shots.at_rest.all()
    assert shots.events.size > 0
    for shot in range(60):
        alone = table.copy()
        alone.strike(0, speed=speeds[shot], direction=directions[shot], **cue)
        assert shots.time[shot] == alone.advance(60, until_rest=True, record="all").time
        assert shots.positions[shot].tolist() == alone.positions.tolist()
        assert shots.pocketed[shot].tolist() == alone.pocketed.tolist()
        events = alone.events
        pockets = events[events["type"] == "pocket"]
        assert shots.events[shots.event_shots == shot].tobytes() == pockets.tobytes()
        hits = events[(events["type"] == "hit") & (events["kind"] == "ball")]
        assert shots.first_hit[shot] == (hits["other"][0] if hits.size else -1)


def test_a_shot_may_be_a_velocity_in_any_world():
    world = carom.World([[0, 0, 0], [0, 0, 4]], radii=1)
    shots = world.play_shots(1, velocity=[[0, 0, -1], [1, 0, 0], [0, 0, 0]], duration=3)
    assert shots.positions[:, 1].tolist() == [[0, 0, 2], [3, 0, 4], [0, 0, 4]]
    assert shots.first_hit.tolist() == [0, -1, -1]
    assert (shots.time.tolist(), shots.at_rest.tolist()) == ([3, 3, 0], [False, False, True])


def test_a_batch_may_have_one_shot_or_none():
    table = carom.load("pool")
    assert table.play_shots(0, speed=1, direction=(1, 0)).positions.shape == (1, 16, 2)
    assert table.play_shots(0, speed=[], direction=(1, 0)).positions.shape == (0, 16, 2)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"tip": [[0, 0], [0, 0.6]]}, "shot 1: .*tip"),
        ({"speed": [1, 2, 3], "elevation": [0, 0]}, r"elevation must .* shape \(3,\)"),
        ({"velocity": (1, 0)}, "either the cue's speed and direction, or the ball's velocity"),
        ({"duration": -1}, "duration"),
    ],
)
def test_a_bad_shot_is_named(keys, message):
    with pytest.raises(carom.Error, match=message):
        carom.load("pool").play_shots(0, **{"speed": 1, "direction": (1, 0), **keys})


def test_a_cue_needs_a_flat_world():
    with pytest.raises(carom.Error, match="a cue needs a 2D world"):
        carom.load("gas-3d").strike(0, speed=1, direction=(1, 0))

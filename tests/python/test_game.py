"""Edits, events and queries, against what can be worked out by hand."""

import inspect

import numpy as np
import pytest

import carom


def test_events_tell_who_hit_what(pair):
    pair.advance(7, record="hit")
    events = pair.events
    assert events[["time", "type", "ball", "kind", "other"]].tolist() == [
        (1.5, "hit", 0, "ball", 1),
        (6.25, "hit", 1, "wall", 1),
    ]
    assert events["point"].tolist() == [[5.5, 5], [16, 5]]
    assert events["normal"].tolist() == [[1, 0], [1, 0]]
    assert events[["impulse", "closing_speed"]].tolist() == [(2, 2), (4, 2)]
    assert pair.collision_counts == {"ball": 1, "wall": 1, "obstacle": 0}
    assert pair.energy == 2


def test_events_in_space_have_three_components():
    floor = {"type": "plane", "position": [0, 0, 0], "normal": [0, 0, 1]}
    world = carom.World([[1, 2, 3]], velocities=[0, 0, -1], radii=1, obstacles=[floor])
    world.advance(3, record=["hit", "sleep"])
    (event,) = world.events
    assert (event["time"], event["kind"], event["other"], event["impulse"]) == (2, "obstacle", 0, 2)
    assert (event["point"].tolist(), event["normal"].tolist()) == ([1, 2, 0], [0, 0, -1])


def test_an_advance_says_why_it_stopped(pair):
    assert pair.advance(1) == (1, "reached")
    assert pair.advance(9, stop_at="hit") == (1.5, "event")
    assert pair.advance_to(99, max_collisions=1) == (6.25, "budget")
    table = carom.World([[0, 0]], velocities=[2, 0], radii=1, deceleration=0.5)
    assert table.advance(9, until_rest=True) == carom.AdvanceResult(time=4, stop="rest")


def test_a_sensor_reports_crossings(pair):
    gate = pair.add_obstacle("peg", position=(9, 5), radius=0.5, sensor=True)
    pair.advance(5, record=("sensor_enter", "sensor_exit"))
    assert pair.events[["time", "type", "ball", "other"]].tolist() == [
        (2.5, "sensor_enter", 1, gate),
        (pytest.approx(3.5), "sensor_exit", 1, gate),
    ]


def test_a_removed_balls_handle_never_names_another(pair):
    pair.remove_ball(0)
    new = pair.add_ball((12, 2), 0.5)
    assert (pair.has_ball(0), pair.has_ball(new)) == (False, True)
    assert pair.balls.tolist() == [new, 1]
    assert pair.position(pair.balls[0]).tolist() == [12, 2]
    with pytest.raises(carom.Error, match="names no ball"):
        pair.position(0)


def test_a_ball_keeps_every_key(pair):
    keys = {
        "position": (10, 2), "velocity": (1, 2), "radius": 0.25, "mass": 3, "restitution": 0.5,
        "friction": 0.1, "angular_velocity": (0, 0, 4), "inertia": 0.5, "asleep": False,
        "pocketed": False, "group": 2, "mask": 3, "material": 7, "gravity_scale": 2,
        "growth": 0.1, "final_radius": 0.5, "color": "#102030", "name": "bola ñ",
        "user": 2**64 - 1, "orientation": (0, 0, 1, 0), "restitution_falloff": 0.2, "drag": 0.3,
        "quadratic_drag": 0.4, "angular_drag": 0.6, "deceleration": 0.7, "force": (5, 6),
        "torque": (0, 0, 8), "max_speed": 9, "tangential_restitution": 0.35,
    }  # fmt: skip
    ball = pair.add_ball(**keys)
    assert pair.ball(ball) == keys
    pair.set_ball(ball, radius=0.3, friction=None, mass=None, group=None, name=None)
    changes = {"radius": 0.3, "friction": None, "mass": 1, "group": 1, "name": None}
    assert pair.ball(ball) == keys | changes
    assert pair.ball(pair.add_ball(**pair.ball(1))) == pair.ball(1)


def test_none_gives_each_key_its_own_default(pair):
    plain = pair.ball(pair.add_ball((10, 2), 0.25))
    keys = {"velocity": (1, 2), "mass": 3, "angular_velocity": 4, "inertia": 0.5, "mask": 3}
    ball = pair.add_ball((10, 2), 0.25, gravity_scale=2, growth=0.1, color="#fff", user=5, **keys)
    pair.set_ball(ball, **dict.fromkeys(plain.keys() - {"position", "radius"}))
    assert pair.ball(ball) == plain
    assert (plain["mass"], plain["inertia"], plain["growth"]) == (1, 0.4, 0)


def test_new_points_replace_those_of_a_chain(pair):
    chain = pair.add_obstacle("chain", points=[(0, 1), (1, 1)], radius=0.1)
    pair.set_obstacle(chain, points=[(2, 1), (3, 1)], radius=None)
    assert [pair.obstacle(chain)[key] for key in ("points", "radius")] == [[(2, 1), (3, 1)], 0]


def test_help_lists_the_keys_that_a_world_gives(pair):
    chain = pair.add_obstacle("chain", points=[(0, 1), (1, 1)])
    for method, keys in ((pair.add_ball, pair.ball(0)), (pair.add_obstacle, pair.obstacle(chain))):
        listed = {line.split()[0] for line in method.__doc__.splitlines() if line}
        assert keys.keys() - listed <= inspect.signature(method).parameters.keys()


@pytest.mark.parametrize(
    ("call", "field"),
    [
        ("add_ball((9, 1), 1, gravity_scale=1e60)", "gravity_scale"),
        ("add_balls([(9, 1)], radii=1, masses=0)", "mass"),
        ("set_rest(tick=-1)", "rest.tick"),
        ("advance('1')", "duration"),
        ("remove_ball(7)", None),
    ],
)
def test_an_error_has_the_field_at_fault(pair, call, field):
    with pytest.raises(carom.Error) as raised:
        eval(f"pair.{call}")
    assert raised.value.field == field


def test_a_new_label_wakes_nothing():
    world = carom.World(gravity=[0, -1])
    ball = world.add_ball((0, 0), 1, asleep=np.True_)
    world.set_ball(ball, user=7, color="#fff")
    assert [world.ball(ball)[key] for key in ("asleep", "user", "color")] == [True, 7, "#ffffff"]
    world.set_ball(ball, mass=2)
    assert not world.asleep[0]


def test_edits_of_motion_and_settings_take_effect(pair):
    pair.set_ball(1, mass=4)
    pair.set_position(1, (10, 5))
    pair.push(1, (4, 0))
    pair.gravity = (0, -2)
    pair.restitution, pair.friction = 0.5, 0.25
    pair.set_rest(tick=0.01, speed=0.1, sleep=False)
    pair.advance(1)
    assert (pair.position(1).tolist(), pair.velocity(1).tolist()) == ([11, 4], [1, -2])
    assert (pair.gravity.tolist(), pair.restitution, pair.friction) == ([0, -2], 0.5, 0.25)
    assert pair.to_dict()["rest"] == {"tick": 0.01, "speed": 0.1, "sleep": False}


def test_an_obstacle_is_changed_in_part_or_replaced(pair):
    bar = pair.add_obstacle("chain", points=np.array([[10, 1], [12, 1]]), radius=0.1, user=5)
    pair.set_obstacle(bar, points=[(10, 2), (12, 2)])
    now = pair.obstacle(bar)
    assert (now["points"], now["radius"], now["user"]) == ([(10, 2), (12, 2)], 0.1, 5)
    assert pair.obstacle(pair.add_obstacle(**now)) == now
    pair.set_obstacle(bar, type="peg", position=(3, 1), radius=1)
    assert [pair.obstacle(bar)[key] for key in ("type", "position", "user")] == ["peg", (3, 1), 0]
    pair.remove_obstacle(bar)
    assert (pair.has_obstacle(bar), pair.obstacles.tolist()) == (False, [1])


def test_an_obstacle_moves_as_it_is_told(pair):
    peg = pair.add_obstacle("peg", position=(2, 2), radius=0.5)
    pair.set_motion(peg, velocity=(1, 0), angular_velocity=0.25, duration=2)
    pair.advance(3)
    assert pair.obstacle(peg)["position"] == pytest.approx((4, 2))
    assert pair.rotation(peg) == pytest.approx([0, 0, 0.5])


def test_queries_find_what_is_there(pair):
    assert pair.overlapping((4, 5), 1.6).tolist() == [("ball", 0), ("ball", 1)]
    assert pair.overlapping((4, 5), 1.6, ignore=0).tolist() == [("ball", 1)]
    assert pair.overlapping((4, 5), 1.6, mask=2).size == 0
    assert pair.overlapping_box((5, -1), (7, 6)).tolist() == [("ball", 1), ("wall", 2)]
    hit = pair.cast((10, 5), (-3, 0), 0.5)
    assert (hit["kind"], hit["other"], hit["distance"]) == ("ball", 1, 3)
    assert (hit["point"].tolist(), hit["normal"].tolist()) == ([6.5, 5], [-1, 0])
    assert pair.cast((10, 5), (-1, 0), distance=1) is None


def test_a_preview_is_the_future_and_changes_nothing(pair):
    legs = pair.preview(1, hits=2)
    assert legs[["time", "kind", "other"]].tolist() == [
        (0, "", -1),
        (1.5, "ball", 0),
        (6.25, "wall", 1),
    ]
    assert legs["position"][:, 0].tolist() == [6, 6, 15.5]
    assert legs["velocity"][:, 0].tolist() == [0, 2, -2]
    assert pair.time == 0


def test_a_shot_is_previewed_with_no_edit_and_others_may_stand_still(pair):
    before = pair.hash()
    assert pair.preview(0, others_still=True)["velocity"][:, 0].tolist() == [2, -2]
    assert pair.preview_shot(0, velocity=(4, 0))["time"].tolist() == [0, 0.75]
    legs = pair.preview_shot(position=(2, 8), velocity=(0, -1), radius=0.5, others_still=True)
    assert legs[["time", "kind", "other"]].tolist() == [(0, "", -1), (2, "ball", 0)]
    assert pair.hash() == before
    with pytest.raises(carom.Error, match="radius"):
        pair.preview_shot(position=(2, 8))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("advance(-1)", "duration must not be negative"),
        ("advance_to(-1)", "time only moves forward"),
        ("advance(float('nan'))", "duration must"),
        ("advance('1')", "duration must be a number, not '1'"),
        ("advance(1, record='hits')", "record must be \"all\", or some of hit, .*, not 'hits'"),
        ("advance(1, threads=-1)", "threads must be a whole number"),
        ("add_ball((9, 1), -1)", "radius must"),
        ("add_ball((9, 1), None)", "radius must be a number"),
        ("add_ball((9, 1, 0), 1)", "position has 3 components, but the world is 2D"),
        ("add_ball((9, 1), 1, masss=1)", 'did you mean "mass"'),
        ("add_ball((9, 1), 1, mass=object())", "mass must be made of numbers or text"),
        ("set_ball(0, mass=2, color='reddish')", "color must be a colour"),
        ("set_velocity(0, (1, 2, 3))", r"velocity must be 2 numbers, not \(1, 2, 3\)"),
        ("set_velocity(0, 'ab')", "velocity must be 2 numbers"),
        ("push(2, (1, 0))", "index 2 names no ball"),
        ("remove_ball(-1)", "ball must be a whole number"),
        ("remove_ball(0.0)", "ball must be a whole number"),
        ("add_obstacle('pig')", "type must be one of peg"),
        ("add_obstacle('plane', position=(0, 0))", 'missing key "normal"'),
        ("cast((1, 1), (0, 0))", "direction must not be zero"),
        ("assign(carom.World(dimensions=3))", "a 2D and a 3D world"),
    ],
)
def test_a_bad_argument_is_named_and_changes_nothing(pair, call, message):
    pair.advance(2, record="hit")
    before = pair.to_dict()
    with pytest.raises(carom.Error, match=message):
        eval(f"pair.{call}")
    assert (pair.to_dict(), len(pair.events)) == (before, 1)

"""Forces, zones, joints, hinges and sliders."""

import math
import pickle
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import carom

EVERYTHING = Path(__file__).parents[1] / "fuzz/corpus/json/forces"


def test_a_force_a_torque_and_the_wind_act_until_they_are_changed() -> None:
    world = carom.World([[0, 0]], radii=0.5, masses=2)
    blown, pushed = world.add_balls([[0, 9], [0, 19]], radii=1, drag=[1, 0], force=[[0, 0], [0, 2]])
    world.set_force(0, (4, 0))
    world.set_torque(0, 0.2)
    world.wind = np.array([2.0, 0.0])
    world.advance(3)
    assert world.position(0) == approx([9, 0])
    assert world.angular_velocity(0) == approx([0, 0, 3])
    assert world.velocity(blown) == approx([2 - 2 * math.exp(-3), 0], abs=1e-3)
    assert world.position(pushed) == approx([0, 28])
    assert world.wind.tolist() == [2, 0]


def test_attractors_are_replaced_whole_or_not_at_all() -> None:
    world = carom.World([[1, 0, 0]], velocities=[0, 0, 2], radii=0.1)
    world.attractors = [{"position": (0, 0, 0), "strength": 4}]
    with pytest.raises(carom.Error, match=r'missing key "strength" in attractors\[0\]'):
        world.attractors = [{"position": (0, 0, 0)}]
    assert world.attractors[0] == {"position": (0, 0, 0), "strength": 4, "radius": None}
    world.advance(math.pi / 2)
    assert world.position(0) == approx([-1, 0, 0], abs=1e-3)


def test_a_rope_snaps_taut_bears_a_weight_and_goes_with_its_ball() -> None:
    world = carom.World([[0, -1]], velocities=[0, -2], radii=0.5, masses=2)
    rope = world.add_joint("rope", 0, anchor=(0, 0), user=2**63)
    world.set_joint(rope, length=3)
    world.advance(2, record="taut")
    (taut,) = world.events
    assert (taut["type"], taut["joint"]) == ("taut", rope)
    assert (taut["time"], taut["impulse"]) == approx((1, 4))
    world.gravity = np.array([0.0, -10.0])
    world.advance(1)
    assert world.tension(rope) == approx(20, abs=0.01)
    assert (world.joints.tolist(), world.joint(rope)["user"]) == ([rope], 2**63)
    world.remove_ball(0)
    assert not world.has_joint(rope)


def test_joints_name_the_rows_of_arrays_and_then_handles() -> None:
    world = carom.World([[0, 0], [0.5, 0]], radii=1, joints=[{"type": "rod", "a": 0, "b": 1}])
    world.remove_ball(1)
    newcomer = world.add_ball((3, 4), 1)
    rod = world.add_joint("rod", 0, newcomer)
    assert (world.joint(rod)["b"], world.joint(rod)["length"]) == (newcomer, 5)
    assert world.to_dict()["joints"] == [{"type": "rod", "a": 0, "b": 1, "length": 5}]
    with pytest.raises(carom.Error, match="length must not be negative"):
        world.set_joint(rod, length=-1)
    world.set_joint(rod, b=None, anchor=(0, 5))
    assert (world.joint(rod)["b"], world.joint(rod)["anchor"]) == (None, (0, 5))
    world.remove_joint(rod)
    assert len(world.joints) == 0
    with pytest.raises(carom.Error, match=r"joints\[0\].b names ball 1, but the scene has 1 ball"):
        carom.World([[0, 0]], radii=1, joints=[{"type": "rod", "a": 0, "b": 1}])


def test_a_motor_turns_a_hinge_whose_dict_serves_to_set_it() -> None:
    world = carom.World(dimensions=2)
    hinge = {"inertia": 4, "limits": (-9, 9)}
    bar = world.add_obstacle("block", position=(0, 0), size=(2, 1), hinge=hinge)
    world.set_motor(bar, 9, 2)
    world.advance(1)
    world.set_obstacle(bar, **world.obstacle(bar))
    world.advance(1)
    assert world.obstacle(bar)["hinge"]["angle"] == approx(1, abs=0.02)
    assert world.obstacle(bar)["hinge"]["motor"] == {"speed": 9, "torque": 2}


def test_copies_and_pickles_go_on_bit_for_bit_with_their_steering() -> None:
    world = carom.load(EVERYTHING)
    world.steer(1, (3, 0), max_force=5, velocity=(1, 0))
    world.advance(0.5)
    twins = [world.copy(), pickle.loads(pickle.dumps(world))]
    for each in [world, *twins]:
        each.advance(1)
    assert {twin.hash() for twin in twins} == {world.hash()}
    assert (twins[1].steering(1) or {})["target"] == approx((4.5, 0))
    world.stop_steering(1)
    assert world.steering(1) is None


def test_a_sweep_varies_a_joint_and_keeps_the_steering() -> None:
    spring = {"type": "spring", "a": 0, "anchor": (0, 0), "length": 1}
    world = carom.World([[3, 0], [0, 9]], radii=0.5, joints=[spring])
    world.steer(1, (1000, 9), max_force=2)
    runs = carom.sweep(world, {"joints.0.stiffness": [1, 3]}, until=1).runs
    assert runs["energy_end"] == approx([2 + 2, 6 + 2], abs=0.05)


def test_a_run_waits_for_a_steered_ball_to_arrive() -> None:
    world = carom.World([[0, 0]], radii=0.5)
    world.steer(0, (100, 0), max_force=1, velocity=(0, 1), duration=50)
    world.run("rest")
    assert world.position(0) == approx([100, 50], abs=1e-3)

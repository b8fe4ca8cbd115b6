"""Gases and measurements are those of the command line."""

import json
from pathlib import Path

import numpy as np
import pytest

import carom

TABLES = ["rdf", "msd", "speeds", "energy"]


def timeless(summary):
    return {**summary, "simulate_seconds": None}


@pytest.mark.parametrize(
    ("flags", "keys"),
    [
        ("--periodic --seed 7", {"periodic": True, "seed": 7}),
        ("--radii 0.5 0.7 --mixture 0.25", {"radii": (0.5, 0.7), "mixture": 0.25}),
        (
            "--mixture 0.5 --masses 1 4 --names a b",
            {"mixture": 0.5, "masses": (1, 4), "names": ("a", "b")},
        ),
        ("--radii 2 2 --lattice fcc", {"radii": 2, "lattice": "fcc"}),
        ("--grow --growth-rate 0.1", {"grow": True, "growth_rate": 0.1}),
    ],
)
def test_a_gas_is_that_of_the_command_line(flags, keys, command_line):
    words = f"make gas --balls 108 --dimensions 3 --packing 0.3 --out gas.json {flags}"
    command_line(*words.split())
    world = carom.gas(108, dimensions=3, packing=0.3, **keys)
    assert world.to_dict() == json.loads(Path("gas.json").read_text())


@pytest.mark.parametrize("radii", [(0.3, 0.5), 0.5])
def test_each_species_of_a_gas_starts_at_the_same_temperature(radii):
    species = {"masses": (1, 100), "mixture": 0.25, "names": ("light", "heavy")}
    world = carom.gas(8000, dimensions=3, packing=0.1, periodic=True, radii=radii, **species)
    is_heavy = world.names == "heavy"
    assert is_heavy.sum() == 2000
    assert world.masses.tolist() == np.where(is_heavy, 100, 1).tolist()
    assert set(world.radii[is_heavy]) == {0.5}
    temperatures = world.masses * (world.velocities**2).mean(axis=1)
    for chosen in (is_heavy, ~is_heavy):
        assert temperatures[chosen].mean() == pytest.approx(1, abs=0.06)  # Three standard errors.
    assert world.energy == pytest.approx(3 * 7999 / 2)
    assert world.masses @ world.velocities == pytest.approx([0, 0, 0], abs=1e-9)


def test_masses_that_go_with_the_volumes_give_a_spread_of_sizes_one_density():
    world = carom.gas(50, dimensions=3, packing=0.1, radii=(1, 2), masses=(3, 24))
    assert world.masses == pytest.approx(3 * world.radii**3)


@pytest.mark.parametrize("periodic", [True, False])
def test_a_run_has_the_summary_and_the_tables_of_the_command_line(periodic, command_line):
    world = carom.gas(200, dimensions=3, packing=0.3, periodic=periodic)
    world.save("gas.json")
    flags = ["--json", "--warmup=1", "--until=6", "--samples=9", "--rdf-range=2", "--rdf-bin=0.1"]
    flags += [f"--{name}={name}.csv" for name in TABLES]
    theirs = json.loads(command_line("run", "gas.json", *flags))
    result = world.run(6, warmup=1, tables=TABLES, samples=9, rdf_range=2, rdf_bin=0.1, threads=2)
    assert timeless(result.summary) == timeless(theirs)
    for name in TABLES:
        table = np.genfromtxt(f"{name}.csv", delimiter=",", names=True)
        assert result.tables[name].dtype == table.dtype
        assert result.tables[name].tolist() == table.tolist()


def test_species_profiles_and_errors_are_those_of_the_command_line(command_line):
    mixture = {"radii": (0.4, 0.5), "mixture": 0.5, "names": ("A", "B")}
    world = carom.gas(200, dimensions=2, packing=0.3, **mixture)
    world.save("gas.json")
    names = [*TABLES, "profile"]
    flags = ["--json", "--until=6", "--by=name", "--profile-axis=x", "--profile-bin=2"]
    theirs = json.loads(command_line("run", "gas.json", *flags, *(f"--{n}={n}.csv" for n in names)))
    result = world.run(6, tables=names, by="name", profile_axis="x", profile_bin=2)
    assert timeless(result.summary) == timeless(theirs)
    assert {"g[A][B]", "g_error[A][B]"} < set(result.tables["rdf"].dtype.names)
    for name in names:
        head, *lines = Path(f"{name}.csv").read_text().splitlines()
        assert ",".join(result.tables[name].dtype.names) == head
        np.testing.assert_array_equal(
            result.tables[name].tolist(), np.loadtxt(lines, delimiter=",")
        )
    assert "g_error" in world.run(7, tables="rdf", errors=True).tables["rdf"].dtype.names


@pytest.mark.parametrize(("name", "until"), [("pool-break", "rest"), ("turning-gravity", None)])
def test_a_run_ends_where_the_command_line_does(name, until, command_line):
    theirs = json.loads(command_line("run", name, "--json", *(["--until", until] if until else [])))
    assert timeless(carom.load(name).run(until).summary) == timeless(theirs)


def test_a_run_counts_from_its_own_start_and_only_counts_are_integers(pair):
    pair.advance(2, record="hit")
    summary = pair.run(7).summary
    assert (summary["ball_collisions"], summary["wall_collisions"]) == (0, 1)
    assert [type(summary[key]) for key in ("balls", "time", "energy_end")] == [int, float, float]
    assert [type(summary["poured"]), type(summary["stress"][1][1])] == [int, float]
    assert len(pair.events) == 0
    assert pair.advance(1).time == 8


def test_a_scene_that_cannot_rest_says_why(discs):
    with pytest.raises(RuntimeError, match="nothing takes its energy"):
        discs.run("rest")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"until": -1}, "until -1 is before the world's time"),
        ({"until": "soon"}, "until must be a number"),
        ({"until": float("nan")}, "until must be"),
        ({"until": 1, "warmup": 2}, "warmup 2 is after the end of the run, which is 1; until sets"),
        ({"tables": ["rfd"]}, "must be rdf, msd, speeds, energy or profile, not 'rfd'"),
        ({"by": "mass"}, 'by must be "name"'),
        ({"tables": "profile", "profile_axis": 1}, 'profile_axis must be "x", "y" or "z"'),
        ({"tables": "profile", "profile_axis": "z"}, "axis"),
        ({"samples": 0}, "samples must be 1 to"),
        ({"tables": "rdf", "rdf_range": 99}, "the range of g"),
    ],
)
def test_a_bad_run_changes_nothing(keys, message, discs):
    before = discs.hash()
    with pytest.raises(carom.Error, match=message):
        discs.run(**keys)
    assert discs.hash() == before


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"balls": 10**9}, "balls must be 1 to 100000000"),
        ({"dimensions": 4}, "dimensions must be 2 or 3"),
        ({"packing": 0.95}, "cannot be reached"),
        ({"lattice": "fcc"}, "lattice must be square or hexagonal in 2D"),
        ({"radii": [1, 2, 3]}, "one number or two"),
        ({"masses": [1, 2, 3]}, "masses must be one number or two"),
        ({"masses": (1, 0)}, "mass must be"),
        ({"names": ("a", "b")}, "two species of a mixture"),
        ({"mixture": 0.5, "names": "ab"}, "names must be two texts"),
        ({"periodic": "no"}, "periodic must be True or False"),
    ],
)
def test_a_bad_gas_is_refused(keys, message):
    with pytest.raises(carom.Error, match=message):
        carom.gas(**{"balls": 10, "dimensions": 2, "packing": 0.3, **keys})

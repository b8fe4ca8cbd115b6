"""Files and dicts give the worlds that the command line runs."""

import json
import os
from pathlib import Path

import numpy as np
import pytest

import carom


@pytest.mark.parametrize("name", carom.scenes())
def test_a_built_in_scene_gets_the_bits_of_the_command_line(name, command_line):
    command_line("run", name, "--until", 0.75, "--out", "theirs.json")
    world = carom.load(name)
    for _ in range(45):
        world.advance(1 / 60)
    theirs = json.loads(Path("theirs.json").read_text())
    assert world.to_dict() == theirs
    assert world.positions.tolist() == [ball["position"] for ball in theirs["balls"]]
    assert world.velocities.tolist() == [ball["velocity"] for ball in theirs["balls"]]


def test_the_scenes_are_those_of_the_command_line(command_line):
    listed = [line.split()[0] for line in command_line("scenes").decode().splitlines()]
    assert carom.scenes() == listed


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "extension", ["json", "csv", "tsv", "xyz", "sph", "txt", "carom", "dump", "data", "gsd"]
)
def test_every_format_is_read_and_written_as_the_command_line_does(extension, command_line):
    given = Path(f"given.{extension}")
    command_line("convert", "gas-3d" if extension == "sph" else "bolas", given)
    command_line("run", given, "--until", 1, "--out", f"theirs.{extension}")
    world = carom.load(given)
    world.advance_to(1)
    world.save(f"ours.{extension}")
    assert carom.load(f"ours.{extension}").hash() == carom.load(f"theirs.{extension}").hash()


def test_keywords_do_what_the_flags_do(command_line):
    Path("balls.csv").write_text("1,1,3,0\n1.2,1,0,1\n5,3,-2,2\n")
    flags = "--box 8,6 --periodic x --gravity 0,-3 --restitution 0.9 --radius 0.5 --separate"
    command_line("convert", "balls.csv", "theirs.json", *flags.split(), "--columns", "x,y,vx,vy")
    with pytest.warns(UserWarning, match="moved 2 of 3 balls") as warnings:
        world = carom.load(
            "balls.csv",
            box=np.array([8, 6]),
            periodic="x",
            gravity=(0, -3),
            restitution=0.9,
            radius=0.5,
            separate=True,
            columns=["x", "y", "vx", "vy"],
        )
    assert world.to_dict() == json.loads(Path("theirs.json").read_text())
    assert warnings[0].filename == __file__


def test_a_frame_of_a_trajectory_can_be_chosen(command_line, pair):
    pair.save("pair.json")
    command_line("run", "pair.json", "--until", 2, "--trajectory", "path.xyz", "--fps", 1)
    assert carom.load("path.xyz", frame=1).positions[:, 0].tolist() == [4, 6]


def test_the_masses_of_elements_are_taken_with_a_warning():
    Path("argon.xyz").write_text("1\nProperties=Z:I:1:pos:R:3:momenta:R:3\n18 0 0 1 79.896 0 0\n")
    with pytest.warns(UserWarning, match="39.948 for Ar"):
        world = carom.load("argon.xyz", radius=1)
    assert world.velocities.tolist() == [[2, 0, 0]]


def test_a_dict_may_hold_arrays_tuples_and_none():
    ball = {"position": np.float32([1, 2]), "radius": np.longdouble(0.5), "mass": None}
    world = carom.load({"gravity": (0, np.int8(-2)), "box": None, "balls": [ball]})
    world.advance(1)
    assert world.positions.tolist() == [[1, 1]]


@pytest.mark.parametrize(
    ("ball", "message"),
    [
        ({"radios": 1}, 'ball 1: unknown key "radios"; did you mean "radius"?'),
        ({"radius": float("nan")}, "balls[1].radius must be finite, not nan"),
        ({"radius": {1}}, "balls[1].radius must be a number, text, a list or a dict, not set"),
        (
            {"radius": 1, "position": [5, 5, 5]},
            "ball 1: mixed dimensions: position has 3 components, but an earlier vector makes "
            "the scene 2D",
        ),
        (
            {"radius": 1, "position": [1, 0]},
            "ball 0 overlaps ball 1 by 100% of the smaller radius; up to 5% counts as touching\n"
            "load(..., separate=True) moves the balls apart and into the box",
        ),
    ],
)
def test_a_bad_dict_is_told_its_place_and_cause(ball, message):
    with pytest.raises(carom.Error) as raised:
        carom.load({"balls": [{"position": [0, 0], "radius": 1}, {"position": [5, 5], **ball}]})
    assert str(raised.value) == message


def test_a_dict_that_holds_itself_is_refused():
    scene = {"balls": []}
    scene["box"] = scene
    with pytest.raises(carom.Error, match="nested too deeply"):
        carom.load(scene)


def test_a_bad_file_lists_all_its_problems_by_line():
    Path("bad.csv").write_text("x,y,radius\n1,1,-1\n5,5,oops\n")
    with pytest.raises(ValueError, match=r"bad.csv: line 2: .*radius.*\nbad.csv: line 3: .*oops"):
        carom.load("bad.csv")


def test_files_that_cannot_be_opened_raise_the_usual_exceptions(pair):
    with pytest.raises(FileNotFoundError, match="did you mean the built-in scene pile"):
        carom.load("pil")
    with pytest.raises(IsADirectoryError):
        carom.load(".")
    with pytest.raises(OSError, match=r"nowhere/pair\.json"):
        pair.save("nowhere/pair.json")
    with pytest.raises(carom.Error, match="zero byte"):
        pair.save("pair.json\0.csv")


def test_a_name_need_not_be_utf8(pair):
    name = os.fsdecode(b"\xff.json")
    pair.save(name)
    assert carom.load(name).hash() == pair.hash()


def test_saving_warns_of_what_a_format_loses(pair):
    with pytest.warns(UserWarning, match="box"):
        pair.save("pair.csv")


@pytest.mark.parametrize("name", ["pool", "gas-3d"])
def test_the_picture_is_that_of_the_command_line(name, command_line):
    command_line("render", name, "--until", 0, "--size", "640x360", "--out", "theirs.png")
    assert carom.load(name)._repr_png_() == Path("theirs.png").read_bytes()


def test_a_picture_has_the_size_that_is_asked_for(pair):
    assert pair.png(32, 20)[16:24] == bytes([0, 0, 0, 32, 0, 0, 0, 20])
    assert pair.png(y_down=True) != pair.png()
    assert carom.World().png().startswith(b"\x89PNG")
    with pytest.raises(carom.Error, match="from 16 to 8192"):
        pair.png(0, 100)

"""Animations, judged by their pixels."""

import base64
import io
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

import carom

SMALL = {"width": 320, "height": 180, "seconds": 1, "fps": 5}


def frames_of(animation):
    frames = ImageSequence.Iterator(Image.open(io.BytesIO(animation.gif)))
    return [np.asarray(frame.convert("RGB"), int) for frame in frames]


def ball_in(frame):
    """The middle and the mean colour of the pixels that are not grey or dark."""
    is_ball = np.ptp(frame, axis=2) > 60
    assert is_ball.any()
    return np.argwhere(is_ball).mean(axis=0)[::-1], frame[is_ball].mean(axis=0)


def test_the_camera_stands_still_and_holds_the_whole_flight():
    world = carom.World([[0, 0]], velocities=[[10, 0]], radii=1)
    places = np.array([ball_in(frame)[0] for frame in frames_of(world.animate(2, **SMALL))])
    steps = np.diff(places, axis=0)
    assert len(places) == 5
    assert steps[0, 0] > 30
    assert steps == pytest.approx(np.tile([steps[0, 0], 0], (4, 1)), abs=1)
    assert world.time == 0


def test_a_ball_turns_from_blue_to_yellow_as_it_gains_speed():
    world = carom.World([[0, 0]], radii=1, gravity=[4, 0])
    animation = world.animate(3, **SMALL)
    colors = np.array([ball_in(frame)[1] for frame in frames_of(animation)])
    assert animation.top_speed == pytest.approx(12)
    assert colors[0, 2] > 2 * colors[0, 0]
    assert min(colors[-1, :2]) > 1.5 * colors[-1, 2]
    assert (np.diff(colors @ [0.3, 0.6, 0.1]) > 0).all()
    slow = ball_in(frames_of(world.animate(3, top_speed=1000, **SMALL))[-1])[1]
    assert slow == pytest.approx(colors[0], abs=15)


def test_a_ball_that_falls_out_of_a_level_does_not_shrink_the_view():
    world = carom.World([[0, 0]], radii=1, gravity=[0, -10])
    world.add_obstacle("peg", position=(5, 0), radius=1)
    short, long = (frames_of(world.animate(end, **SMALL))[0] for end in (0.01, 100))
    assert ball_in(long)[0] == pytest.approx(ball_in(short)[0], abs=1)


def test_a_notebook_and_a_saved_page_need_nothing_else(discs):
    animation = discs.animate(1, **SMALL)
    animation.save("run.gif")
    animation.save("run.HTML")
    markup = animation._repr_html_()
    (data,) = re.findall(r'src="data:image/gif;base64,([^"]*)"', markup)
    assert base64.b64decode(data) == Path("run.gif").read_bytes() == animation.gif
    assert markup in Path("run.HTML").read_text()
    assert "<script" not in markup
    assert f"{animation.top_speed:.3g}</figcaption>" in markup


def test_a_film_lasts_the_scenes_duration_or_until_rest():
    table = carom.load("pool-break")
    rest = table.copy().run("rest").summary["time"]
    assert f"5 frames, time 0 to {rest:.6g}," in repr(table.animate("rest", **SMALL))
    assert "time 0 to 7," in repr(carom.World([[0, 0]], radii=1, duration=7).animate(**SMALL))


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="an MP4 needs ffmpeg")
def test_an_mp4_is_of_the_world_as_it_was(discs):
    animation = discs.animate(1, **SMALL)
    animation.save("before.mp4")
    discs.advance(5)
    animation.save("after.mp4")
    assert Path("before.mp4").read_bytes()[4:8] == b"ftyp"
    assert Path("before.mp4").read_bytes() == Path("after.mp4").read_bytes()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"until": 0}, "until must be a number above 0"),
        ({"until": "soon"}, "until must be a number"),
        ({"seconds": 1e6}, "at most 10,000 frames"),
        ({"fps": 60}, "fps must be from 1 to 50"),
        ({"width": 1}, "from 16 to 8192"),
        ({"color": "red"}, 'color must be "speed"'),
        ({"top_speed": float("nan")}, "top_speed must be a number above 0"),
    ],
)
def test_a_bad_animation_is_refused(keys, message, pair):
    with pytest.raises(carom.Error, match=message):
        pair.animate(**keys)

"""Breaks a rack, then tries thousands of shots for one that pots a ball with room for error."""

import sys
from pathlib import Path

import numpy as np

import carom

CUE_BALL = 0
SPEED = 1.5

table = carom.load("pool")
table.strike(CUE_BALL, speed=6, direction=(1, 0.0035))
table.advance(60, until_rest=True)
Path("pool_search.png").write_bytes(table.png())

degrees = np.arange(7200) / 20
directions = np.column_stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
shots = table.play_shots(CUE_BALL, speed=SPEED, direction=directions, tip=(0, -0.3))

# For each direction and each ball: whether it drops while the cue ball stays up.
pots = shots.pocketed & ~table.pocketed & ~shots.pocketed[:, [CUE_BALL]]
if not pots.any():
    sys.exit("No shot pots a ball.")

# Wear the windows of good directions down from both sides. The widest lasts longest.
room = 0
while (narrower := pots & np.roll(pots, 1, axis=0) & np.roll(pots, -1, axis=0)).any():
    pots, room = narrower, room + 1
shot, ball = np.argwhere(pots)[0]
print(f"Of {len(shots):,} shots, aim at {degrees[shot]:.2f} degrees, give or take {room / 20:.2f}.")

table.strike(CUE_BALL, speed=SPEED, direction=directions[shot], tip=(0, -0.3))
table.advance(60, until_rest=True)
print(f"Ball {ball} {'drops' if table.pocketed[ball] else 'stays up'}.")

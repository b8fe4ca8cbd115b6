"""Functions for sweeps. They have a module of their own, which Dask's workers can import."""

import os
import signal
import threading
import time
from pathlib import Path

import carom

LOCK = threading.Lock()


def line(slope, seed):
    return {"y": slope * seed}


def locked(seed):
    with LOCK:
        return {"y": seed}


def noted(folder, seed, **_):
    with Path(folder, "calls").open("a") as file:
        print(seed, file=file)
    return {"y": seed}


def hazard(kind, seed):
    if seed == 2 and kind == "raise":
        raise ZeroDivisionError("no luck")
    if seed == 2 and kind == "die":
        os.kill(os.getpid(), signal.SIGKILL)
    return {"y": seed}


def held_gas(folder, packing, seed):
    """The first process that gets seed 6 says who it is, and waits to be killed."""
    if seed == 6:
        try:
            with Path(folder, "held").open("x") as file:
                print(os.getpid(), file=file)
            time.sleep(3600)
        except FileExistsError:
            pass
    return carom.gas(64, dimensions=2, packing=packing, periodic=True, seed=seed)

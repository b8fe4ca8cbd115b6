"""What a worker does for one run."""

import functools
import hashlib
import inspect
import json
import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from .._core import Error
from .._results import RunResult
from .._scenes import gas, load
from .._world import World
from .fingerprint import PYTHON, fingerprint, lasting_scene, steered_rows
from .results import Curves, curves_of, flat_summary

Recipe = Callable[..., World | RunResult | Mapping[str, Any]]

JITTER = 1e-3
"""In radii: how far a seed moves each ball of a fixed scene along each axis, at most."""


@dataclass(frozen=True)
class Run:
    parameters: dict[str, Any]
    seed: int | None

    @property
    def key(self) -> str:
        return json.dumps([self.parameters, self.seed], sort_keys=True)


@dataclass(frozen=True)
class Outcome:
    results: dict[str, Any] = field(default_factory=dict)
    failure: str = ""
    tables: dict[str, Curves] = field(default_factory=dict)


@dataclass(frozen=True)
class Job:
    """What all runs of a sweep share. It holds the scene itself, so workers need no file."""

    scene: World | Literal["gas"] | Recipe
    until: float | Literal["rest"] | None
    warmup: float | None
    measures: dict[str, Any]
    """The other keywords of `World.run` that were given."""

    def __call__(self, run: Run) -> Outcome:
        try:
            made = self._make(run)
            if isinstance(made, World):
                made = made.run(self.until, warmup=self.warmup, errors=True, **self.measures)
            return _outcome_of(made)
        except (Exception, SystemExit) as error:
            return failed(error)

    def _make(self, run: Run) -> World | RunResult | Mapping[str, Any]:
        seed: dict[str, Any] = {} if run.seed is None else {"seed": run.seed}
        if isinstance(self.scene, World):
            changes = dict(run.parameters)
            jitter = changes.pop("jitter", JITTER)
            world = _changed(self.scene, changes)
            return world if run.seed is None else _jittered(world, run.seed, jitter)
        if callable(self.scene):
            return self.scene(**run.parameters, **seed)
        keywords = inspect.signature(gas).parameters
        recipe = {name: value for name, value in run.parameters.items() if name in keywords}
        changes = {name: value for name, value in run.parameters.items() if name not in keywords}
        return _changed(gas(**recipe, **seed), changes, run.seed)

    def identity(self) -> dict[str, Any]:
        """What must stay the same for kept runs to count."""
        identity: dict[str, Any] = {
            "scene": _name_of(self.scene),
            "until": self.until,
            "warmup": self.warmup,
            "measures": self.measures or None,
        }
        if callable(self.scene):
            identity["code"] = {PYTHON: fingerprint(self.scene)}
        return identity


def failed(error: BaseException) -> Outcome:
    cause = str(error) if isinstance(error, Error) else f"{type(error).__name__}: {error}"
    return Outcome(failure=cause)


def _name_of(scene: object) -> str:
    if isinstance(scene, str):
        return scene
    if isinstance(scene, World):
        return _digest(lasting_scene(scene))
    if isinstance(scene, functools.partial):
        return f"{_name_of(scene.func)} {_digest([scene.args, scene.keywords])}"
    return f"function {getattr(scene, '__qualname__', type(scene).__qualname__)}"


def _digest(value: object) -> str:
    def spelt(item: object) -> object:
        return item.tolist() if isinstance(item, np.ndarray | np.generic) else _name_of(item)

    text = json.dumps(value, sort_keys=True, default=spelt)
    return f"sha256 {hashlib.sha256(text.encode()).hexdigest()}"


def _outcome_of(made: object) -> Outcome:
    if isinstance(made, RunResult):
        return Outcome(
            flat_summary(made.summary),
            tables={name: curves_of(name, table) for name, table in made.tables.items()},
        )
    if not isinstance(made, Mapping):
        raise Error(f"the function must return a World or a dict, not {type(made).__name__}")
    outcome = Outcome()
    for name, value in made.items():
        if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
            value = value.item()
        if isinstance(value, float | int | str | None):
            outcome.results[str(name)] = value
        else:
            outcome.tables[str(name)] = curves_of(name, value)
    return outcome


def _changed(world: World, changes: Mapping[str, Any], seed: int | None = None) -> World:
    if not changes:
        return world.copy()
    scene = world.to_dict()
    for way, value in changes.items():
        _put(scene, way.split("."), value, way)
    return _steered_like(world, load(_reseeded(scene, seed)))


def _reseeded(scene: dict[str, Any], seed: int | None) -> dict[str, Any]:
    """Without this, the runs of a scene that starts empty would all be the same."""
    surfaces = [scene.get("box"), *scene.get("obstacles", [])]
    is_warm = any(isinstance(one, dict) and "temperature" in one for one in surfaces)
    draws = is_warm or scene.get("thermostat") or scene.get("sources")
    return {**scene, "seed": seed % 2**32} if draws and seed is not None else scene


def _put(holder: Any, steps: list[str], value: Any, way: str) -> None:
    """Set what `steps` lead to: keys, places in a list, or `*` for every place."""
    step, *rest = steps
    places: list[Any]
    if isinstance(holder, dict):
        holder.setdefault(step, {})
        places = [step]
    elif isinstance(holder, list) and step == "*":
        places = list(range(len(holder)))
    elif isinstance(holder, list) and step.isdecimal() and int(step) < len(holder):
        places = [int(step)]
    else:
        what = f"a list of {len(holder)}" if isinstance(holder, list) else repr(holder)
        raise Error(f"the parameter {way} names nothing: there is no {step!r} in {what}")
    for place in places:
        if rest:
            _put(holder[place], rest, value, way)
        else:
            holder[place] = json.loads(json.dumps(value))  # A later parameter may change a part.


def _jittered(world: World, seed: int, jitter: float) -> World:
    # Of Python's and NumPy's generators, only this one is promised never to change.
    draw = random.Random(seed).random
    scene = world.to_dict()
    for ball in scene["balls"]:
        reach = jitter * ball["radius"]
        ball["position"] = [x + reach * (2 * draw() - 1) for x in ball["position"]]
    return _steered_like(world, load({**_reseeded(scene, seed), "allow_overlap": True}))


def _steered_like(model: World, world: World) -> World:
    for row, steering in steered_rows(model):
        if row < world.ball_count:
            world.steer(row, **steering)
    return world

"""What a function computes with, as a short text that is the same in every process.

A pickle won't do: it names most functions without their code, and its bytes depend on line
numbers, on the order of sets, and on which equal objects are shared.
"""

import dis
import hashlib
import sys
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from .._world import World
from .own_code import own_modules

PYTHON = f"{sys.implementation.name} {sys.version_info.major}.{sys.version_info.minor}"
"""Each has its own bytecode, so only fingerprints of one can be compared."""

_DEEPEST = 50
# What Python adds to a class for its own ends, or about its place in the file.
_BOOKKEEPING = ("__annot", "__dict__", "__doc__", "__firstlineno__", "__slotnames__", "__weakref__")


def fingerprint(function: object) -> str:
    """Covers its code, and the values and the user's own functions that the code names."""
    return _Walk().digest(function).hex()[:16]


def lasting_scene(world: World) -> dict[str, Any]:
    """Unlike its pickle or its own dict, this stays the same when a format gets a new version."""
    steered = steered_rows(world)
    return {**world.to_dict(), "version": 1, **({"steering": steered} if steered else {})}


def steered_rows(world: World) -> list[tuple[int, dict[str, Any]]]:
    """What a world's dict lacks."""
    steerings = map(world.steering, world.balls.tolist())
    return [(row, steering) for row, steering in enumerate(steerings) if steering]


class _Walk:
    def __init__(self) -> None:
        self._own = own_modules()
        # With each object, so that its id is not used again.
        self._digests: dict[int, tuple[object, bytes]] = {}
        self._depth = 0

    def digest(self, thing: object) -> bytes:
        if isinstance(thing, str | int | float | complex | None):
            return _hash(ascii(thing).encode())
        if isinstance(thing, bytes):
            return _hash(thing)
        if id(thing) not in self._digests:
            kind = _hash(type(thing).__qualname__.encode())
            self._digests[id(thing)] = thing, kind  # For a cycle that leads back to it.
            if self._depth < _DEEPEST:
                self._depth += 1
                self._digests[id(thing)] = thing, _hash(kind, *map(self.digest, self._parts(thing)))
                self._depth -= 1
        return self._digests[id(thing)][1]

    def _parts(self, thing: Any) -> list[object]:
        if type(thing) in (list, tuple):
            return list(thing)
        if isinstance(thing, set | frozenset):
            return [*sorted(map(self.digest, thing))]
        if type(thing) is dict:
            return list(thing.items())
        if isinstance(thing, World):
            return [lasting_scene(thing)]
        if isinstance(thing, CodeType):
            return [thing.co_code, thing.co_consts, thing.co_names, thing.co_varnames]
        if isinstance(thing, ModuleType):
            return [thing.__name__]
        if isinstance(thing, FunctionType):
            return self._parts_of_function(thing)
        if isinstance(thing, type):
            if thing.__module__ not in self._own:
                return [thing.__qualname__]
            members = (item for item in vars(thing).items() if not item[0].startswith(_BOOKKEEPING))
            return [thing.__bases__, *members]
        if isinstance(thing, property):
            return [thing.fget]
        if isinstance(thing, MethodType):
            return [thing.__func__, thing.__self__]
        if hasattr(thing, "__dict__") and hasattr(thing, "__wrapped__"):  # Such as a cache.
            return [thing.__wrapped__]
        try:
            state = thing.__reduce_ex__(4)
        except Exception:
            return []  # A lock or an open file: it counts by its type.
        if isinstance(state, str):
            return [state]
        return [list(part) if isinstance(part, Iterator) else part for part in state]

    def _parts_of_function(self, function: FunctionType) -> list[object]:
        # A library's function counts by its name, but it may wrap one of the user's.
        module = function.__globals__.get("__name__")
        if module in sys.modules and module not in self._own:
            return [function.__qualname__, vars(function).get("__wrapped__")]
        scope = function.__globals__
        loads = list(_loads_in(function.__code__))
        named = [scope[name] for is_global, name in loads if is_global and name in scope]
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # It is still empty.
                named.append(cell.cell_contents)
        modules: set[str] = set()
        for value in named:  # It grows as it goes, to follow `package.module.function`.
            if isinstance(value, ModuleType) and value.__name__ in self._own.keys() - modules:
                modules.add(value.__name__)
                named += [vars(value)[name] for _, name in loads if name in vars(value)]
        return [function.__code__, function.__defaults__, function.__kwdefaults__, *named]


def _loads_in(code: CodeType) -> Iterator[tuple[bool, str]]:
    """The names of globals and of attributes that it reads, each after whether it is a global."""
    for step in dis.get_instructions(code):
        if step.opcode in dis.hasname:
            yield step.opname in ("LOAD_GLOBAL", "LOAD_NAME"), step.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _loads_in(constant)


def _hash(*pieces: bytes) -> bytes:
    return hashlib.sha256(b"".join(pieces)).digest()

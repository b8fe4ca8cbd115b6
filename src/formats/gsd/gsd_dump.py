"""Turns a frame of a GSD file into one of a LAMMPS dump, and a dump into a GSD file.

read PATH FRAME MOST_BALLS LONGEST_NAME
    With an empty PATH, the file is standard input. It prints why the file is refused, or else an
    empty line, the number of frames, a chunk that carom has no use for, and the frame.
write DIMENSIONS
    The dump is standard input. Standard output must be a file.

It uses the file layer, since the module gsd.hoomd of one release refuses the files of the next.
"""

import json
import shutil
import sys
import tempfile
from collections.abc import Iterator
from typing import Any, TextIO
from urllib.parse import quote, unquote

import gsd.fl
import numpy as np

Array = Any

# A box of HOOMD is periodic, and has its centre at the origin. These tell what carom's was.
BOUNDS, SIDES, TIME = "log/carom/bounds", "log/carom/boundaries", "log/carom/time"
CONNECTIONS = ["bonds", "angles", "dihedrals", "impropers", "constraints", "pairs"]
SPIN = ["omegax", "omegay", "omegaz"]
ORIENTATION = ["quatw", "quati", "quatj", "quatk"]
CONJUGATE = np.array([1, -1, -1, -1])


class Refusal(Exception):
    pass


def open_gsd(path: str, mode: str, *header: object) -> Any:
    try:
        return gsd.fl.open(path, mode, *header)
    except ValueError:  # Before version 2.9 each mode ends with b.
        return gsd.fl.open(path, mode + "b", *header)


def product(a: Array, b: Array) -> Array:
    """Of quaternions, each a row with its real part first."""
    real = a[:, :1] * b[:, :1] - np.sum(a[:, 1:] * b[:, 1:], axis=1, keepdims=True)
    rest = a[:, :1] * b[:, 1:] + b[:, :1] * a[:, 1:] + np.cross(a[:, 1:], b[:, 1:])
    return np.hstack([real, rest])


class Frame:
    """What a frame lacks is as in frame 0, or else has its default."""

    def __init__(self, file: Any, index: int) -> None:
        self.file, self.index = file, index
        self.used = {"configuration/step"}
        self.count = int(self.numbers("particles/N", [0])[0])
        self.is_like_first = index == 0 or Frame(file, 0).count == self.count

    def chunk(self, name: str, may_inherit: bool = True) -> Array:
        self.used.add(name)
        for index in [self.index, 0] if may_inherit else [self.index]:
            if self.file.chunk_exists(index, name):
                return self.file.read_chunk(index, name)
        return None

    def numbers(self, name: str, default: list[float]) -> Array:
        values = self.chunk(name)
        return checked(name, np.array(default) if values is None else values, len(default))

    def of_particles(self, name: str, default: list[float]) -> Array:
        values = self.chunk("particles/" + name, self.is_like_first)
        shape = (self.count, len(default))
        if values is None:
            return np.broadcast_to(default, shape)
        return checked("particles/" + name, values, shape[0] * shape[1]).reshape(shape)

    def texts(self, name: str, default: bytes) -> list[bytes]:
        rows = self.chunk("particles/" + name)
        return [default] if rows is None else [row.tobytes().split(b"\0")[0] for row in rows]


def checked(name: str, values: Array, count: int) -> Array:
    if values.size != count:
        raise Refusal(f"{name} must have {count} values, but has {values.size}")
    if not np.isfinite(values).all():
        row = np.argwhere(~np.isfinite(values))[0][0]
        raise Refusal(f"row {row} of {name}, counted from 0, is not finite")
    return values.ravel()


def as_written(values: Array) -> Array:
    """The doubles of the shortest decimals, so that 0.1 in single precision is 0.1."""
    return values.astype(str).astype(float)


def refuse_all_but_balls(frame: Frame, most_balls: int) -> None:
    if frame.count > most_balls:
        raise Refusal(f"a scene can have at most {most_balls:,} balls")
    # So a count that the file does not bear out takes no memory.
    if frame.count > 1 and frame.chunk("particles/position", frame.is_like_first) is None:
        raise Refusal(f"the frame has {frame.count:,} particles, but no particles/position")
    frame.of_particles("position", [0, 0, 0])
    for kind in CONNECTIONS:
        if frame.numbers(kind + "/N", [0])[0]:
            raise Refusal(f"the file has {kind}, but carom reads only free balls from it")
    if (frame.of_particles("body", [-1]).astype(np.int32) >= 0).any():
        raise Refusal("the file has rigid bodies, but carom reads only free balls from it")


def box_of(frame: Frame, dimensions: int) -> tuple[Array, str]:
    box = frame.numbers("configuration/box", [1, 1, 1, 0, 0, 0])
    for tilt in box[3 : 4 if dimensions == 2 else 6]:
        if tilt:
            raise Refusal(
                f"the box is triclinic, with a tilt of {tilt!s}, but carom's boxes are rectangular"
            )
    bounds = frame.numbers(BOUNDS, [0] * 6).reshape(3, 2)
    if np.allclose(np.diff(bounds)[:dimensions, 0], box[:dimensions], rtol=1e-6, atol=0):
        letters = [chr(code) for code in frame.numbers(SIDES, [ord("p")] * 3)]
        if set(letters) <= set("pfs"):
            return bounds, " ".join(letters)
    return np.outer(as_written(box[:3]), [-0.5, 0.5]), "p p p"


def diameters_of(frame: Frame, types: Array) -> Array:
    """HOOMD's Monte Carlo gives them with the shapes of the types."""
    diameters = as_written(frame.of_particles("diameter", [1]))
    for number, text in enumerate(frame.texts("type_shapes", b"{}")):
        shape = json.loads(text or b"{}") or {}
        if shape.get("type", "Sphere") != "Sphere":
            if (types == number).any():
                raise Refusal(f"type {number} is a {shape['type']!s:.50}, but carom has only balls")
        elif "diameter" in shape and frame.chunk("particles/diameter", frame.is_like_first) is None:
            diameters[types == number] = checked("a shape", np.array([shape["diameter"]], float), 1)
    return diameters


def rotation_of(frame: Frame, dimensions: int, weight: Array) -> dict[str, Array]:
    """`weight` is the mass times the squared radius."""
    moments = frame.of_particles("moment_inertia", [0, 0, 0])
    moment = moments[:, 2:].astype(float)
    if dimensions == 3 and not np.allclose(moments, moment, rtol=1e-5, atol=0):
        raise Refusal("a particle has unequal moments of inertia, but carom has only balls")
    turn = as_written(frame.of_particles("orientation", [1, 0, 0, 0]))
    # HOOMD keeps twice the angular momentum times the orientation.
    momentum = product(frame.of_particles("angmom", [0, 0, 0, 0]), turn * CONJUGATE)[:, 1:] / 2
    spin = np.where(moment > 0, momentum / moment, 0).astype(np.float32)
    columns = dict(zip(SPIN + ORIENTATION, [*spin.T, *turn.T], strict=True))
    if (moment > 0).any():
        shares = np.where((moment > 0) & (weight > 0), moment / weight, 0.4)
        columns["inertia"] = np.char.mod("%.6g", shares[:, 0])
    return columns


def dump_of(frame: Frame, longest_name: int) -> tuple[str, dict[str, Array]]:
    """Its lines above the atoms, and its columns."""
    dimensions = int(frame.numbers("configuration/dimensions", [3])[0])
    if dimensions not in (2, 3):
        raise Refusal(f"configuration/dimensions must be 2 or 3, not {dimensions}")
    bounds, sides = box_of(frame, dimensions)
    names = frame.texts("types", b"A")
    if any(len(name) > longest_name for name in names):
        raise Refusal(f"a type's name is longer than {longest_name:,} bytes")
    types = frame.of_particles("typeid", [0])[:, 0].astype(int)
    if ((types < 0) | (types >= len(names))).any():
        raise Refusal(f"particles/typeid goes beyond the {len(names)} of particles/types")
    words = ["%2D" if name == b"-" else quote(name, safe="") or "-" for name in names]
    position = as_written(frame.of_particles("position", [0, 0, 0])) + bounds.mean(axis=1)
    velocity = frame.of_particles("velocity", [0, 0, 0])
    mass, diameter = frame.of_particles("mass", [1]), diameters_of(frame, types)
    columns = {"typelabel": np.array(words, object)[types], "mass": mass[:, 0]}
    columns["diameter"] = diameter[:, 0]
    for axis, name in enumerate("xyz"[:dimensions]):
        columns |= {name: position[:, axis], "v" + name: velocity[:, axis]}
    columns |= rotation_of(frame, dimensions, mass * diameter**2 / 4)
    head = ["ITEM: TIME", frame.numbers(TIME, [0])[0], "ITEM: NUMBER OF ATOMS", frame.count]
    head += ["ITEM: BOX BOUNDS " + sides, *(f"{low} {high}" for low, high in bounds.tolist())]
    return "\n".join(map(str, [*head, "ITEM: ATOMS " + " ".join(columns)])), columns


def print_frame(path: str, wanted: str, most_balls: int, longest_name: int) -> None:
    with open_gsd(path, "r") as file:
        if file.schema != "hoomd" or not (1, 0) <= file.schema_version < (3, 0):
            version = ".".join(map(str, file.schema_version))
            raise Refusal(f"the schema is {file.schema} {version}, but carom reads hoomd 1 and 2")
        index = file.nframes - 1 if wanted == "last" else int(wanted)
        if not 0 <= index < file.nframes:
            print("", file.nframes, sep="\n")
            return
        frame = Frame(file, index)
        refuse_all_but_balls(frame, most_balls)
        head, columns = dump_of(frame, longest_name)
        unused = sorted(set(file.find_matching_chunk_names("")) - frame.used)
        print("", file.nframes, quote(unused[0][:100]) if unused else "", head, sep="\n")
    for row in zip(*columns.values(), strict=True):
        print(" ".join(map(str, row)))


def read(path: str, wanted: str, most_balls: str, longest_name: str) -> None:
    with tempfile.TemporaryFile() as copy:
        if not path:
            shutil.copyfileobj(sys.stdin.buffer, copy)
            copy.seek(0)
            path = f"/dev/fd/{copy.fileno()}"
        try:
            print_frame(path, wanted, int(most_balls), int(longest_name))
        except Refusal as refusal:
            print(" ".join(ascii(str(refusal))[1:-1].split()))
        except Exception as error:  # The package has no one class for the faults of a file.
            cause = str(error).replace(f": {path}", "") or type(error).__name__
            print(f"the package gsd cannot read it: {ascii(cause)[1:-1]:.200}")


def frames_of(dump: TextIO) -> Iterator[tuple[dict[str, list[str]], dict[str, Array]]]:
    """The words of each item, and the columns."""
    items: dict[str, list[str]] = {}
    for line in dump:
        words = line.split()[1:]
        if words[0] == "BOX":
            items["SIDES"] = words[2:]
            items["BOX"] = [word for _ in range(3) for word in next(dump).split()]
        elif words[0] != "ATOMS":
            items[words[0]] = next(dump).split()
        else:
            rows = [next(dump).split() for _ in range(int(items["NUMBER"][0]))]
            table = np.array(rows, object).reshape(len(rows), len(words) - 1)
            yield items, dict(zip(words[1:], table.T, strict=True))


def single(name: str, values: Array) -> Array:
    rounded = values.astype(np.float32)
    is_size = name in ("particles/mass", "particles/diameter")
    if not np.isfinite(rounded).all() or (is_size and not rounded.all()):
        sys.exit(f"{name} is beyond the range of single precision")
    return rounded


def chunks_of(
    items: dict[str, list[str]], columns: dict[str, Array], dimensions: int, types: dict[str, int]
) -> dict[str, Array]:
    """`types` numbers the names of all frames so far."""
    count = len(columns["id"])

    def numbers(names: list[str], default: float = 0) -> Array:
        return np.array([columns.get(name, [default] * count) for name in names], float).T

    bounds = np.array(items["BOX"], float).reshape(3, 2)
    size = np.diff(bounds)[:, 0]
    box = single("configuration/box", np.array([*size[:2], size[2] * (dimensions - 2), 0, 0, 0]))
    position = numbers(["x", "y", "z"]) - bounds.mean(axis=1)
    laps = np.floor(position / size + 0.5) * [side == "pp" for side in items["SIDES"]]
    half = size.astype(np.float32) / np.float32(2)
    inside = single("particles/position", position - laps * size)
    radius, mass = numbers(["radius"]), numbers(["mass"])
    moment = numbers(["inertia"], 0.4) * mass * radius**2
    turn = np.hstack([numbers(ORIENTATION[:1], 1), numbers(ORIENTATION[1:])])
    momentum = np.hstack([np.zeros((count, 1)), moment * numbers(SPIN)])
    words = columns.get("element", columns["type"] if set(columns["type"]) - {"1"} else None)
    names = [
        "A" if word == "-" else unquote(word)
        for word in (["-"] * count if words is None else words)
    ]
    type_ids = [types.setdefault(name, len(types)) for name in names]
    encoded = [name.encode() for name in types] or [b"A"]
    texts = np.array(encoded, f"S{max(map(len, encoded)) + 1}")
    floats = {
        "velocity": numbers(["vx", "vy", "vz"]),
        "diameter": 2 * radius[:, 0],
        "mass": mass[:, 0],
        "moment_inertia": moment * [dimensions - 2, dimensions - 2, 1],
        "orientation": turn,
        "angmom": 2 * product(momentum, turn),
    }
    return {
        "configuration/step": np.array(items["TIMESTEP"], np.uint64),
        "configuration/dimensions": np.array([dimensions], np.uint8),
        "configuration/box": box,
        "particles/N": np.array([count], np.uint32),
        "particles/types": texts.view(np.int8).reshape(len(texts), -1),
        "particles/typeid": np.array(type_ids, np.uint32),
        "particles/position": np.clip(inside, -half, np.nextafter(half, np.float32(0))),
        "particles/image": (laps + numbers(["ix", "iy", "iz"])).astype(np.int32),
        **{
            f"particles/{name}": single(f"particles/{name}", values)
            for name, values in floats.items()
        },
        BOUNDS: bounds,
        SIDES: np.array([ord(side[0]) for side in items["SIDES"]], np.uint8),
        TIME: np.array(items.get("TIME", ["0"]), float),
    }


def write(dimensions: str) -> None:
    first: dict[str, Array] = {}
    types: dict[str, int] = {}
    with open_gsd("/dev/stdout", "w", "carom", "hoomd", [1, 4]) as file:
        for items, columns in frames_of(sys.stdin):
            chunks = chunks_of(items, columns, int(dimensions), types)
            for name, values in chunks.items():
                # Readers of the log look at no other frame.
                repeats = name != TIME and np.array_equal(values, first.get(name, []))
                if values.size and not repeats:
                    file.write_chunk(name, np.ascontiguousarray(values))
            file.end_frame()
            first = first or chunks


if __name__ == "__main__":
    with np.errstate(all="ignore"):
        if sys.argv[1] == "read":
            read(*sys.argv[2:])
        else:
            write(*sys.argv[2:])

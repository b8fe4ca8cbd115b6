"""Comments and numbers, as all the generated files have them."""

import math
import textwrap
from collections.abc import Iterator, Sequence

from table import Field

Lines = Iterator[str]
WIDTH = 100
NOTICE = "Generated from api/fields.toml by api/generate.py. Do not edit."
ALL_BITS = 0xFFFFFFFF


def wrapped(text: str, first: str, later: str, width: int = WIDTH) -> list[str]:
    return textwrap.wrap(
        text, width, initial_indent=first, subsequent_indent=later, break_on_hyphens=False
    )


def block_comment(text: str, indent: str = "", opening: str = "/*") -> list[str]:
    lines = wrapped(text, f"{indent}{opening} ", f"{indent} * ", WIDTH - len(" */"))
    return [*lines[:-1], f"{lines[-1]} */"] if lines else []


def commented(rows: Sequence[tuple[str, str]], in_c: bool = False) -> Lines:
    """Lines of code, each with its remark: beside it where there is room, and else above it."""
    column = max((len(code) for code, _ in rows if len(code) < WIDTH / 2), default=0)
    for code, remark in rows:
        beside = f"    {code:{column}} " + (f"/* {remark} */" if in_c else f"///< {remark}")
        if remark and len(beside) <= WIDTH:
            yield beside
        else:
            above = "    /// "
            yield from block_comment(remark, "    ") if in_c else wrapped(remark, above, above)
            yield f"    {code}"


def literal(value: float) -> str:
    return str(value).lower()


def explained(field: Field) -> str:
    """Its meaning, for a language whose declarations do not show defaults."""
    if field.default is None:
        return field.meaning
    words = {ALL_BITS: "all 32 bits", math.inf: "no limit"}
    return f"{field.meaning} Default: {words.get(field.default, literal(field.default))}.".strip()

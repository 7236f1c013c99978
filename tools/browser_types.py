"""Write the browser's types.js from the Python types of what it is sent: python -m tools.browser_types

mypy holds the Python to those types, and TypeScript holds the scripts to types.js. With --check, as in
`make lint`, this fails if the file is out of date, so the two sides cannot differ.
"""

import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from parlour.games import NAMES
from parlour.web import messages

TARGET = Path(messages.__file__).with_name("static") / "types.js"
HEAD = "// What the hall sends. `python -m tools.browser_types` writes this file, and no browser loads it.\n"
TAIL = """/** @typedef {Page & Surroundings} SentPage */
/** @typedef {SentPage | Named | Gone | Pong} Message */

export {};
"""
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


def spell(kind):
    """A Python type as TypeScript writes it."""
    origin, parts = get_origin(kind), get_args(kind)
    if is_typeddict(kind):
        return kind.__name__
    if origin is Literal:
        return f'"{parts[0]}"'
    if origin in (Union, UnionType):
        return " | ".join(map(spell, parts))
    if origin is tuple:
        return f"[{', '.join(map(spell, parts))}]"
    if origin in (list, Sequence):
        return f"Array<{spell(parts[0])}>"
    if origin in (dict, Mapping):
        return f"Record<string, {spell(parts[1])}>"
    return PLAIN[kind]


def typedef(kind):
    lines = ["/**", f" * @typedef {{object}} {kind.__name__}"]
    for name, field in get_type_hints(kind).items():
        is_optional = name in kind.__optional_keys__
        lines.append(f" * @property {{{spell(field)}}} {f'[{name}]' if is_optional else name}")
    return "\n".join([*lines, " */\n"])


def types_js():
    modules = [messages, *(import_module(f"parlour.games.{name}.description") for name in NAMES)]
    kinds = dict.fromkeys(kind for module in modules for kind in vars(module).values() if is_typeddict(kind))
    page = f"/** @typedef {{{spell(messages.Page)}}} Page */"
    return "\n".join([HEAD, *map(typedef, kinds), page, TAIL])


if __name__ == "__main__":
    if "--check" not in sys.argv:
        TARGET.write_text(types_js())
    elif TARGET.read_text() != types_js():
        sys.exit(f"{TARGET.name} differs from the Python types; run python -m tools.browser_types")

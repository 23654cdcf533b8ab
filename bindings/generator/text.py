"""What the writers share: the cases of names, indenting and comments."""

import re
import textwrap
from collections.abc import Callable, Iterable

from .headers import Api

NOTICE = "Written by scripts/bindings from the C headers; do not edit."


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def camel(name: str) -> str:
    return name[0].lower() + pascal(name)[1:]


def indent(lines: Iterable[str], by: str = "    ") -> list[str]:
    return [by + line if line else line for line in lines]


def wrap(text: str) -> list[str]:
    return textwrap.wrap(text, 104, break_on_hyphens=False)


def translator(api: Api, type_name: Callable[[str], str], value_name: Callable[[str], str]) -> Callable[[str], str]:
    """Makes a function that puts a comment's types and enum values in a language's own terms."""
    names = {f"throng_{name}": type_name(name) for name in (*api.structs, *api.enums, *api.handles)}
    for enum in api.enums.values():
        for value in enum.values:
            names[f"THRONG_{value.name}"] = f"{type_name(enum.name)}.{value_name(enum.short_name(value))}"

    def translate(doc: str) -> str:
        doc = re.sub(
            r" Start from throng_default_\w+(\.|, and (\w))", lambda m: f" {m[2].upper()}" if m[2] else "", doc
        )
        return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), doc)

    return translate

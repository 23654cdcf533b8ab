"""Where each member of a struct lies, and a C program that prints what the compiler makes of that."""

from dataclasses import dataclass
from math import prod

from .headers import NUMBERS, Api, Type


@dataclass
class Layout:
    size: int
    alignment: int
    offsets: dict[str, int]


def layout_of(api: Api, kind: Type, pointer_size: int) -> Layout:
    count = prod(kind.lengths)
    if kind.pointers or kind.name not in api.structs:
        size = pointer_size if kind.pointers or kind.name == "size_t" else {**NUMBERS, "char": 1}.get(kind.name, 4)
        return Layout(size * count, size, {})
    end, alignment, offsets = 0, 1, {}
    for member in api.structs[kind.name].members:
        inner = layout_of(api, member.type, pointer_size)
        offsets[member.name] = end + -end % inner.alignment
        end = offsets[member.name] + inner.size
        alignment = max(alignment, inner.alignment)
    return Layout((end + -end % alignment) * count, alignment, offsets)


def program(api: Api, header: str = "throng.h") -> str:
    """It prints `struct size` and `struct.member offset`, with no underscores, so that names of any case fit."""
    lines = ["#include <stdio.h>", f"#include <throng/{header}>", "int main(void)", "{"]
    for name, struct in api.structs.items():
        figures = {name: f"sizeof(throng_{name})"}
        figures |= {f"{name}.{each.name}": f"offsetof(throng_{name}, {each.name})" for each in struct.members}
        lines += [f'    printf("{label.replace("_", "")} %zu\\n", {figure});' for label, figure in figures.items()]
    return "\n".join([*lines, "}", ""])

"""Writes the generated half of the Python binding, over ctypes."""

import keyword
import re

from .calls import Call, Param, Role, plan_all
from .headers import Api, Function, Struct, Type
from .text import NOTICE, indent, pascal, translator, wrap

C_TYPES = {
    "uint8_t": "c_uint8",
    "int32_t": "c_int32",
    "uint32_t": "c_uint32",
    "int64_t": "c_int64",
    "uint64_t": "c_uint64",
    "size_t": "c_size_t",
    "float": "c_float",
    "double": "c_double",
    "char": "c_char",
    "bool": "c_int32",
    "colour": "c_uint32",
}


def identifier(name: str) -> str:
    return "definition" if name == "def" else f"{name}_" if keyword.iskeyword(name) else name


class Writer:
    def __init__(self, api: Api, core: Api | None = None) -> None:
        """When `api` goes beyond the core, `core` is the part of it whose calls are wrapped."""
        self.api = api
        self.calls = plan_all(core or api)
        self.translate = translator(api, pascal, str)

    def doc(self, text: str) -> list[str]:
        return wrap(f'"""{self.translate(text)}"""') if text else []

    def c_type(self, kind: Type) -> str:
        if kind.name in self.api.callbacks:
            return pascal(kind.name)
        if kind.pointers:
            return "ct.c_char_p" if kind == Type("char", True, 1) else "ct.c_void_p"
        if kind.name == "void":
            return "None"
        name = pascal(kind.name) if kind.name in self.api.structs else f"ct.{C_TYPES.get(kind.name, 'c_int32')}"
        return " * ".join([name, *map(str, reversed(kind.lengths))])

    def hint(self, kind: Type) -> str:
        if kind.name == "char" and len(kind.lengths) + kind.pointers == 1:
            return "str | None" if kind.pointers else "str"
        if kind.pointers or kind.lengths:
            return "Any"
        if kind.name in (*self.api.structs, *self.api.enums, *self.api.handles):
            return pascal(kind.name)
        return {"float": "float", "double": "float", "bool": "bool", "void": "None"}.get(kind.name, "int")

    def signature(self, function: Function) -> str:
        return ", ".join(self.c_type(kind) for kind in (function.result, *(each.type for each in function.params)))

    def struct(self, struct: Struct, base: str = "Struct") -> list[str]:
        lines, fields = [*self.doc(struct.doc), ""], []
        for member in struct.members:
            name = identifier(member.name)
            if self.hint(member.type) == "str":
                lines += [f"{name} = Text()", *self.doc(member.doc)]
                name = f"_{name}"
            elif name != "reserved":
                hint = self.hint(member.type).replace("str | None", "bytes | None")
                lines += [f"{name}: {'int' if member.type.name in (*self.api.enums, 'bool') else hint}"]
                lines += self.doc(member.doc)
            fields.append(f'("{name}", {self.c_type(member.type)}),')
        if self.api.is_def(struct.name):
            lines.append(f'_def_name = "{struct.name}"')
        hooks = {member.type.name for member in struct.members} & self.api.callbacks.keys()
        callbacks = [self.callback(name) for name in self.api.callbacks if name in hooks]
        body = [*lines, "_fields_ = (", *indent(fields), ")"]
        return [*callbacks, *["", ""][: 2 * bool(callbacks)], f"class {pascal(struct.name)}({base}):", *indent(body)]

    def callback(self, name: str) -> str:
        return f"{pascal(name)} = ct.CFUNCTYPE({self.signature(self.api.callbacks[name])})"

    def types(self, api: Api, head: list[str], base: str) -> list[list[str]]:
        """A module's opening lines, and then the constants, enums, callbacks and structs of an API."""
        for constant in api.constants.values():
            head = [*head, f"{constant.name} = {constant.value!r}", *self.doc(constant.doc)]
        parts = [head]
        for enum in api.enums.values():
            lines = [*self.doc(enum.doc), ""]
            for value in enum.values:
                lines += [f"{enum.short_name(value)} = {value.value}", *self.doc(value.doc)]
            parts.append([f"class {pascal(enum.name)}(IntEnum):", *indent(lines)])
        in_structs = {member.type.name for struct in api.structs.values() for member in struct.members}
        parts.append([self.callback(name) for name in api.callbacks if name not in in_structs])
        return parts + [self.struct(struct, base) for struct in api.structs.values()]

    def declarations(self, api: Api) -> list[str]:
        return [f'library.declare("throng_{name}", {self.signature(each)})' for name, each in api.functions.items()]

    def io_types_module(self, core: Api) -> str:
        added = self.api.without(core)
        names = [*added.constants, *map(pascal, (*added.enums, *added.structs))]
        exports = ["__all__ = [", *indent(f'"{name}",' for name in sorted(names)), "]", ""]
        body = "\n\n\n".join(map("\n".join, [*self.types(added, exports, "IoStruct"), self.declarations(added)]))
        used = {*map(pascal, (*core.enums, *core.structs, *core.callbacks))} & {*re.findall(r"\w+", body)}
        head = [f'"""The constants, enums and structs of the I/O library. {NOTICE}"""', "", "import ctypes as ct"]
        head += ["from enum import IntEnum", "from typing import Any", ""]
        head += ["from ._io_library import IoStruct, library", "from ._struct import Text"]
        return "\n".join([*head, f"from ._types import {', '.join(sorted(used))}", "", body, ""])

    def types_module(self) -> str:
        api = self.api
        head = [f'"""The constants, enums and structs. {NOTICE}"""', "", "import ctypes as ct"]
        head += ["from enum import IntEnum", "from typing import Any", ""]
        head += ["from ._library import library", "from ._struct import Struct, Text", ""]
        parts = self.types(api, head, "Struct")

        events = ['"""What happened in the last step or advance, as structured arrays."""', ""]
        for member, _ in api.event_kinds():
            events += [f"{member.name}: Any", *self.doc(member.doc)]
        kinds = [f'("{member.name}", {pascal(element)}),' for member, element in api.event_kinds()]
        parts.append(["class EventArrays:", *indent([*events, "_kinds = (", *indent(kinds), ")"])])
        fields = [f"AgentField.{name}: {self.field_type(kind)}," for name, kind, _ in api.agent_fields()]
        parts.append(["FIELD_TYPES: dict[int, Any] = {", *indent(fields), "}"])
        parts.append(self.declarations(api))
        return "\n\n\n".join(map("\n".join, parts)) + "\n"

    def field_type(self, name: str) -> str:
        return "bool" if name == "bool" else pascal(name) if name in self.api.enums else self.c_type(Type(name))

    def declared(self, call: Call, param: Param) -> str | None:
        """A parameter as its caller sees it, if it does."""
        name, hint = identifier(param.name), self.hint(Type(param.element))
        struct = self.api.structs.get(param.element)
        if param.role in (Role.VALUE, Role.UPDATED) and struct and struct.lane:
            return f"{name}: {hint} | {'Vector' if struct.lane == 'float' else 'np.void'}"
        if param.role is Role.STRUCT and self.api.is_def(param.element) and call.creates and len(call.params) == 3:
            return f"{name}: {hint} | None = None"
        if param.role in (Role.VALUE, Role.STRUCT, Role.HANDLE, Role.REUSED):
            return f"{name}: {hint}"
        if param.role in (Role.ARRAY, Role.GRID):
            hint = "bytes" if param.type.name == "void" else "Many"
            return f"{name}: {hint}" + " | None = None" * param.optional
        if param.role is Role.CAPACITY:
            return f"{name}: int" + " | None = None" * call.params[0].type.const
        return None

    def passed(self, call: Call, param: Param) -> tuple[list[str], str]:
        """The lines that prepare an argument, and the argument."""
        name, element = identifier(param.name), self.c_type(Type(param.element))
        match param.role:
            case Role.SELF:
                return [], "self._pointer" if param.type.const else "self._mutable"
            case Role.HANDLE:
                return [], f'pointer_of({name}, "{pascal(param.element)}")'
            case Role.REUSED:
                return [], f'ct.byref(ct.c_void_p(pointer_of({name}, "{pascal(param.element)}")))'
            case Role.VALUE:
                return [], f'one({name}, {element}, "{name}")'
            case Role.STRUCT:
                default = [f"{name} = {name} or {element}()"] * ("None" in (self.declared(call, param) or ""))
                return default, f'ct.byref(one({name}, {element}, "{name}"))'
            case Role.ARRAY if param.type.name == "void":
                return [f"{name}_ = np.frombuffer({name}, np.uint8){'.copy()' * call.creates}"], f"address({name}_)"
            case Role.ARRAY:
                absent = f"None if {name} is None else " * param.optional
                return [f'{name}_ = {absent}many({name}, {element}, "{name}")'], f"address({name}_)"
            case Role.GRID:
                owner = "definition." * bool(call.having(Role.STRUCT))
                return [f'{name}_ = rectangle({name}, {owner}columns, {owner}rows, "{name}")'], f"address({name}_)"
            case Role.STRIDE:
                return [], f"ct.sizeof({element})"
            case Role.COUNT:
                arrays = ", ".join(f"{each.name}={each.name}_" for each in call.having(Role.ARRAY))
                return [f"{name} = shared_length({arrays})"], name
            case Role.CAPACITY:
                return [], f"len({call.having(Role.FILLED)[0].name}_)"
            case Role.FILLED:
                length = "capacity or 0" if call.having(Role.CAPACITY) else "count"
                return [f"{name}_ = room({element}, {length})"], f"address({name}_)"
            case Role.UPDATED:
                return [f'{name}_ = {element}(*one({name}, {element}, "{name}"))'], f"ct.byref({name}_)"
        element = "ct.c_void_p" if param.role is Role.MADE else element
        return [f"{name}_ = {element}()"], f"ct.byref({name}_)"

    def converted(self, value: str, kind: Type) -> str:
        hint = self.hint(kind)
        return f"text({value})" if kind.pointers else value if kind.name in self.api.structs else f"{hint}({value})"

    def outputs(self, call: Call) -> tuple[list[str], list[tuple[str, str]]]:
        """The lines after the call, and what is returned with its types."""
        lines, outputs, cut, counter = [], [], "", None
        if call.having(Role.CAPACITY):
            counter, member = call.total(self.api)
            total = f"{counter.name}_.{member or 'value'}" if counter else "result"
            counter, cut = None if member else counter, f"[: {total}]"
            if call.params[0].type.const:
                given = [identifier(each.name) for each in call.having(Role.VALUE, Role.STRUCT)]
                lines = ["if capacity is None:", f"    return self.{call.name}({', '.join([*given, total])})"]
        for param in call.having(Role.FILLED, Role.OUT, Role.UPDATED, Role.MADE):
            value, kind = f"{identifier(param.name)}_", Type(param.element)
            if param.role is Role.FILLED:
                raw = param.type.name == "void"
                outputs.append((f"{value}{cut}{'.tobytes()' * raw}", "bytes" if raw else "Array"))
            elif param.role is Role.MADE:
                # A function of no handle has nothing else to keep its hooks alive.
                owned = ", ".join([value, self.parent(call), *([] if call.owner else self.kept(call))])
                outputs.append((f"{self.hint(kind)}._new()._own({owned})", self.hint(kind)))
            elif param is not counter:
                value += "" if param.element in self.api.structs else ".value"
                outputs.append((self.converted(value, kind), self.hint(kind)))
        result = call.function.result
        if not outputs and result.name != "void":
            outputs.append((self.converted("result", result), self.hint(result)))
        return lines, outputs

    @staticmethod
    def parent(call: Call) -> str:
        parent = call.parent()
        return "None" if not parent else "self" if parent.role is Role.SELF else parent.name

    def kept(self, call: Call) -> list[str]:
        """The arguments that the library goes on using after the call."""
        arrays = [f"{each.name}_" for each in call.having(Role.ARRAY) if call.creates]
        return arrays + [identifier(each.name) for each in call.having(Role.STRUCT) if self.api.has_hooks(each.element)]

    def method(self, call: Call) -> list[str]:
        declared = ["self"] * bool(call.owner) + [text for each in call.params if (text := self.declared(call, each))]
        arguments = ", ".join(self.passed(call, param)[1] for param in call.params)
        body = [line for param in call.in_order_of_need() for line in self.passed(call, param)[0]]
        invoke = f"library.throng_{call.function.name}({arguments})"
        result = self.hint(call.function.result) if call.function.result.name in self.api.structs else "Any"
        body.append(invoke if call.function.result.name == "void" else f"result: {result} = {invoke}")
        if call.checked:
            body.append("check(result, error_)" if call.having(Role.ERROR) else "self._check(result)")
        kept = self.kept(call)
        body += [f'self._keep("{call.name}", {", ".join(kept)})'] * bool(kept and call.owner and not call.creates)

        name, made = call.name, call.having(Role.MADE)
        if lent := call.lent(self.api):
            hint = pascal(lent.name)
            find = ["def find() -> Any:", *indent([*body, f"return {f'{made[0].name}_.value' if made else 'result'}"])]
            body = [*find, "", f"return {hint}._lent(find, writable={not lent.const})"]
        elif call.creates:
            name, hint = "__init__", "None"
            body.append(f"self._own({', '.join([f'{made[0].name}_', self.parent(call), *kept])})")
        else:
            lines, outputs = self.outputs(call)
            hints = ", ".join(hint for _, hint in outputs)
            hint = f"tuple[{hints}]" if len(outputs) > 1 else hints or "None"
            body += lines + [f"return {', '.join(value for value, _ in outputs)}"] * bool(outputs)
        return [f"def {name}({', '.join(declared)}) -> {hint}:", *indent(self.doc(call.function.doc) + body)]

    def calls_module(self) -> str:
        head = [f'"""The handles and the functions. {NOTICE}"""', "", "from __future__ import annotations", ""]
        head += ["import ctypes as ct", "from typing import Any", "", "import numpy as np", ""]
        head += ["from ._arrays import Array, Many, address, many, rectangle, room, shared_length"]
        head += ["from ._handle import Handle, check, pointer_of", "from ._library import library"]
        head += ["from ._struct import Vector, one, text", "from ._types import *"]
        parts = [[*head, "from ._world import WorldBase"]]
        for owner, calls in self.calls.items():
            if owner is None:
                parts += map(self.method, calls)
                continue
            body = [*self.doc(self.api.handles[owner]), "", f'_destroy = "throng_{owner}_destroy"']
            body += [line for call in calls for line in ("", *self.method(call))]
            parts.append([f"class {pascal(owner)}({'WorldBase' if owner == 'world' else 'Handle'}):", *indent(body)])
        return "\n\n\n".join(map("\n".join, parts)) + "\n"

    def package(self) -> str:
        api = self.api
        exports = {
            "_calls": [*(pascal(owner) for owner in self.calls if owner), *(call.name for call in self.calls[None])],
            "_colliders": ["heightfield_def", "mesh_def"],
            "_handle": ["ClosedError", "ThrongError"],
            "_library": ["library"],
            "_types": [*api.constants, *map(pascal, (*api.enums, *api.structs, *api.callbacks)), "EventArrays"],
        }
        lines = [f'"""Hordes of agents, with NumPy arrays in and out."""\n\n# {NOTICE}']
        for module, names in exports.items():
            lines += [f"from .{module} import (", *indent(f"{name} as {name}," for name in sorted(names)), ")"]
        return "\n".join([*lines, "", "__version__ = VERSION", "library.expect_version(VERSION)", ""])


def files(api: Api) -> dict[str, str]:
    writer = Writer(api)
    return {"_types.py": writer.types_module(), "_calls.py": writer.calls_module(), "__init__.py": writer.package()}


def io_files(core: Api, with_io: Api) -> dict[str, str]:
    """What throng.io is written over. Its calls take paths and lists of names, and are wrapped by hand."""
    return {"_io_types.py": Writer(with_io, core).io_types_module(core)}

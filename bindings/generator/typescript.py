"""Writes the generated half of the JavaScript binding, in TypeScript, for the C ABI of 32-bit WebAssembly."""

import json

from .calls import Call, Param, Role, plan_all
from .headers import Api, Member, Struct, Type
from .layouts import layout_of
from .text import NOTICE, camel, indent, pascal, translator, wrap

SCALARS = {
    "uint8_t": "u8",
    "int32_t": "i32",
    "uint32_t": "u32",
    "size_t": "u32",
    "int64_t": "i64",
    "uint64_t": "u64",
    "float": "f32",
    "double": "f64",
    "bool": "bool",
}
TYPED_ARRAYS = {
    "uint8_t": "Uint8Array",
    "uint32_t": "Uint32Array",
    "uint64_t": "BigUint64Array",
    "float": "Float32Array",
}
# The parameters that a caller gives.
GIVEN = (Role.HANDLE, Role.VALUE, Role.STRUCT, Role.UPDATED, Role.ARRAY, Role.GRID, Role.CAPACITY)
# These are of no use without a hook, and JavaScript has none.
NEED_HOOKS = {"world_start_recording", "world_stop_recording", "replay_open", "world_draw_overlays"}


def block(head: str, body: list[str], end: str = "}") -> list[str]:
    return [f"{head} {{", *indent(body, "  "), end]


def source(parts: list[list[str]]) -> str:
    return "\n\n".join([f"// {NOTICE}", *map("\n".join, parts)]) + "\n"


class Writer:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.translate = translator(api, pascal, pascal)

    def doc(self, text: str) -> list[str]:
        lines = wrap(self.translate(text))
        return [f"/** {line} */" for line in lines] if len(lines) < 2 else ["/**", *(f" * {x}" for x in lines), " */"]

    def hint(self, kind: Type, prefix: str = "") -> str:
        if kind.name in (*self.api.structs, *self.api.enums):
            return prefix + pascal(kind.name) + "[]" * len(kind.lengths)
        if kind.name == "char":
            return "string" + "[]" * (len(kind.lengths) - 1) + " | null" * kind.pointers
        plain = {"bool": "boolean", "int64_t": "bigint", "uint64_t": "bigint", "void": "void"}.get(kind.name, "number")
        return plain + "[]" * len(kind.lengths)

    def array_hint(self, element: str, prefix: str = "") -> str:
        struct = self.api.structs.get(element)
        if struct and not struct.lane:
            return f"{prefix}{pascal(element)}[]"
        return TYPED_ARRAYS.get(struct.lane or "" if struct else element, "Int32Array")

    def layout(self, kind: Type, prefix: str = "") -> str:
        if kind.pointers:
            return '"pointer"'
        if kind.name == "char" and len(kind.lengths) == 1:
            return f"{{ text: {kind.lengths[0]} }}"
        if kind.lengths:
            return f"{{ length: {kind.lengths[0]}, of: {self.layout(Type(kind.name, lengths=kind.lengths[1:]))} }}"
        return prefix + camel(kind.name) if kind.name in self.api.structs else f'"{SCALARS.get(kind.name, "i32")}"'

    def is_hidden(self, member: Member) -> bool:
        inner = self.api.structs.get(member.type.name)
        only_hooks = bool(inner and all(each.type.pointers for each in inner.members))
        return only_hooks or bool(member.type.pointers) or member.name in ("size", "reserved")

    def struct_layout(self, struct: Struct) -> list[str]:
        layout = layout_of(self.api, Type(struct.name), 4)
        members = []
        for member in struct.members:
            form = '"hidden"' if self.is_hidden(member) and not member.type.pointers else self.layout(member.type)
            members.append(f"{camel(member.name)}: [{layout.offsets[member.name]}, {form}],")
        lines = [f'name: "{struct.name}",', f"size: {layout.size},"]
        lines += [f'lane: "{SCALARS[struct.lane]}",'] if struct.lane else []
        lines += ["isDef: true,"] * self.api.is_def(struct.name)
        return block(
            f"export const {camel(struct.name)}: StructLayout =", lines + block("members:", members, "},"), "};"
        )

    def layouts(self) -> str:
        api = self.api
        fields = [f"[AgentField.{pascal(name)}]: {self.layout(Type(kind))}," for name, kind, _ in api.agent_fields()]
        events = [f"{camel(member.name)}: {camel(element)}," for member, element in api.event_kinds()]
        return source(
            [
                [
                    'import { AgentField } from "./types.g.js";',
                    'import type { Layout, StructLayout } from "./values.js";',
                ],
                *map(self.struct_layout, api.structs.values()),
                block("export const agentFields: Record<AgentField, Layout> =", fields, "};"),
                block("export const eventKinds: Record<string, StructLayout> =", events, "};"),
            ]
        )

    def interface(self, name: str, doc: str, members: list[tuple[str, str, str]]) -> list[str]:
        body = [line for key, hint, text in members for line in (*self.doc(text), f"{key}: {hint};")]
        return self.doc(doc) + block(f"export interface {name}", body)

    def types(self) -> str:
        api = self.api
        parts = [[*self.doc(c.doc), f"export const {c.name} = {json.dumps(c.value)};"] for c in api.constants.values()]
        for enum in api.enums.values():
            values = [
                line for v in enum.values for line in (*self.doc(v.doc), f"{pascal(enum.short_name(v))} = {v.value},")
            ]
            parts.append(self.doc(enum.doc) + block(f"export enum {pascal(enum.name)}", values))
        for name, struct in api.structs.items():
            shown = [(camel(m.name), self.hint(m.type), m.doc) for m in struct.members if not self.is_hidden(m)]
            if name == "events":
                shown = [(camel(member.name), f"{pascal(kind)}[]", member.doc) for member, kind in api.event_kinds()]
            if shown and name not in ("error", "event_array", "param"):
                parts.append(self.interface(pascal(name), struct.doc, shown))
        fields = [
            (f"[AgentField.{pascal(name)}]", f"{{ one: {self.hint(Type(kind))}; many: {self.array_hint(kind)} }}", "")
            for name, kind, _ in api.agent_fields()
        ]
        parts.append(self.interface("AgentFields", "The type of each field, for one agent and for many.", fields))
        lanes = " | ".join(pascal(name) for name, struct in api.structs.items() if struct.lane)
        parts.append([*self.doc("The vectors and ids, which are given whole."), f"export type Whole = {lanes};"])
        return source(parts)

    def passed(self, call: Call, param: Param) -> tuple[str, str, str]:
        """How the caller gives an argument, the line that prepares it, and the argument."""
        name, element = camel(param.name), self.layout(Type(param.element), "layouts.")
        hint, held = self.hint(Type(param.element), "types."), f"{camel(param.name)}Block"
        given = f"{name}: {f'Given<{hint}>' if param.element in self.api.structs or hint == 'bigint' else hint}"
        match param.role:
            case Role.SELF:
                return "", "", "this.pointer" if param.type.const else "this.mutable"
            case Role.HANDLE:
                return f"{name}: {pascal(param.element)}", "", f"pointerOf({name}, {pascal(param.element)})"
            case Role.REUSED:
                pointer = f'frame.one("u32", pointerOf({name}, {pascal(param.element)}), "{name}").at'
                return f"{name}: {pascal(param.element)}", "", pointer
            case Role.VALUE:
                return given, "", f'frame.value({element}, {name}, "{name}")'
            case Role.STRUCT | Role.UPDATED:
                last = self.api.is_def(param.element) and param is call.having(*GIVEN)[-1]
                return given + " = {}" * last, f'const {held} = frame.one({element}, {name}, "{name}");', f"{held}.at"
            case Role.ARRAY | Role.GRID:
                hint = "Uint8Array" if param.type.name == "void" else f"Many<{hint}>"
                line = f'frame.many({element}, {name}, "{name}"'
                if param.role is Role.GRID:
                    size = "(def.columns ?? 0) * (def.rows ?? 0)" if call.having(Role.STRUCT) else "columns * rows"
                    line += f", {size}"
                if param.optional:
                    return f"{name}?: {hint}", f"const {held} = {name} && {line});", f"{held}?.at ?? 0"
                return f"{name}: {hint}", f"const {held} = {line});", f"{held}.at"
            case Role.STRIDE:
                return "", "", str(layout_of(self.api, Type(param.element), 4).size)
            case Role.COUNT:
                arrays = ", ".join(f"{camel(each.name)}: {camel(each.name)}Block" for each in call.having(Role.ARRAY))
                return "", f"const {name} = sharedLength({{ {arrays} }});", name
            case Role.CAPACITY:
                return f"capacity{'?' * call.params[0].type.const}: number", "", "capacity ?? 0"
            case Role.FILLED:
                length = "capacity ?? 0" if call.having(Role.CAPACITY) else "count"
                return "", f"const {held} = frame.room({element}, {length});", f"{held}.at"
        element = '"u32"' if param.role is Role.MADE else element
        return "", f"const {held} = frame.room({element}, 1);", f"{held}.at"

    def result(self, kind: Type) -> str:
        if kind.name in self.api.structs:
            return "resultBlock.one()"
        forms = {"char": "textAt(result)", "bool": "result !== 0", "uint32_t": "result >>> 0"}
        return "BigInt.asUintN(64, BigInt(result))" if kind.name == "uint64_t" else forms.get(kind.name, "result")

    def outputs(self, call: Call) -> tuple[list[str], dict[str, tuple[str, str]]]:
        """The lines after the call, and what is returned with its types."""
        lines, outputs, total, counter = [], {}, "", None
        if call.having(Role.CAPACITY):
            counter, member = call.total(self.api)
            total = "result"
            if counter:
                total = f"{camel(counter.name)}Block.one<{self.hint(Type(counter.element), 'types.')}>()"
                total, counter = (f"{total}.{camel(member)}", None) if member else (total, counter)
            if call.params[0].type.const:
                given = [camel(each.name) for each in call.having(Role.VALUE, Role.STRUCT)]
                lines = [f"if (capacity === undefined) return this.{camel(call.name)}({', '.join([*given, total])});"]
        for param in call.having(Role.FILLED, Role.OUT, Role.UPDATED, Role.MADE):
            name, kind = camel(param.name), pascal(param.element)
            if param.role is Role.FILLED:
                outputs[name] = f"{name}Block.many({total})", self.array_hint(param.element, "types.")
            elif param.role is Role.MADE:
                outputs[name] = f"blank({kind}).own({name}Block.one(), {self.parent(call)})", kind
            elif param is not counter:
                outputs[name] = f"{name}Block.one()", self.hint(Type(param.element), "types.")
        result = call.function.result
        if not outputs and result.name != "void":
            outputs["result"] = self.result(result), self.hint(result, "types.")
        return lines, outputs

    @staticmethod
    def parent(call: Call) -> str:
        parent = call.parent()
        return "null" if not parent else "this" if parent.role is Role.SELF else camel(parent.name)

    def method(self, call: Call) -> list[str]:
        passed = [self.passed(call, param) for param in call.params]
        declared = ", ".join(text for text, _, _ in passed if text)
        body = [line for param in call.in_order_of_need() if (line := self.passed(call, param)[1])]
        arguments, result = [argument for _, _, argument in passed], call.function.result
        if result.name in self.api.structs:
            body.append(f"const resultBlock = frame.room({self.layout(result, 'layouts.')}, 1);")
            arguments.insert(0, "resultBlock.at")
        stored = "const result = " * (result.name not in ("void", *self.api.structs))
        body.append(f"{stored}native().throng_{call.function.name}({', '.join(arguments)});")
        if call.checked:
            body.append("check(result, errorBlock.at);" if call.having(Role.ERROR) else "this.checkOwn(result);")

        name, made, lent = camel(call.name), call.having(Role.MADE), call.lent(self.api)
        if lent:
            hint = pascal(lent.name)
            body.append(f"return {f'{camel(made[0].name)}Block.one<number>()' if made else 'result'};")
        elif call.creates:
            kept = [f"frame.keep({camel(each.name)}Block)" for each in call.having(Role.ARRAY)]
            body.append(f"this.own({', '.join([f'{camel(made[0].name)}Block.one()', self.parent(call), *kept])});")
        else:
            lines, outputs = self.outputs(call)
            value, hint = next(iter(outputs.values()), ("", "void"))
            if len(outputs) > 1:
                value = f"{{ {', '.join(f'{key}: {each}' for key, (each, _) in outputs.items())} }}"
                hint = f"{{ {'; '.join(f'{key}: {each}' for key, (_, each) in outputs.items())} }}"
            body += lines + [f"return {value};"] * bool(value)

        start = "const find = (): number => " if lent else "" if call.creates else "return "
        if any("frame." in line for line in body):
            worlds = [
                argument for p, (_, _, argument) in zip(call.params, passed, strict=True) if p.type.name == "world"
            ]
            world = f", {worlds[0]}" if worlds and not worlds[0].endswith(".at") else ""
            body = block(f"{start}framed((frame) =>", body, f"}}{world});")
        elif lent:
            body = block(start.strip(), body, "};")
        if lent:
            body.append(f"return blank({hint}).borrow(find, {json.dumps(not lent.const)});")
        if call.creates:
            return self.doc(call.function.doc) + block(f"constructor({declared})", ["super();", *body])
        head = f"{'' if call.owner else 'export function '}{name}({declared}): {hint}"
        return self.doc(call.function.doc) + block(head, body)

    def calls(self) -> str:
        parts = [
            [
                'import { ColliderHolder } from "./colliders.js";',
                'import { framed, sharedLength, type Given, type Many } from "./frame.js";',
                'import { Handle, blank, check, pointerOf } from "./handle.js";',
                'import * as layouts from "./layouts.g.js";',
                'import { native, textAt } from "./module.js";',
                'import type * as types from "./types.g.js";',
                'import { WorldBase } from "./world.js";',
            ]
        ]
        for owner, calls in plan_all(self.api).items():
            methods = [self.method(call) for call in calls if call.function.name not in NEED_HOOKS]
            if owner is None:
                parts += methods
                continue
            if not any(call.creates for call in calls):
                methods.insert(0, block("private constructor()", ["super();"]))
            body = block("protected destroy(pointer: number): void", [f"native().throng_{owner}_destroy(pointer);"])
            body += [line for method in methods for line in ("", *method)]
            base = {"world": "WorldBase", "level": "ColliderHolder"}.get(owner, "Handle")
            parts.append(
                self.doc(self.api.handles[owner]) + block(f"export class {pascal(owner)} extends {base}", body)
            )
        return source(parts)


def files(api: Api) -> dict[str, str]:
    writer = Writer(api)
    return {"types.g.ts": writer.types(), "layouts.g.ts": writer.layouts(), "calls.g.ts": writer.calls()}

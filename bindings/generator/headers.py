"""Reads the public headers, with their comments. Names lose their `throng_`. An unknown form is an error."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

# The size of each number. Those of `size_t` and of pointers depend on the platform.
NUMBERS = {"uint8_t": 1, "int32_t": 4, "uint32_t": 4, "int64_t": 8, "uint64_t": 8, "float": 4, "double": 8}


class UnsupportedError(Exception):
    """Something in the headers that the generator cannot bind."""


@dataclass(frozen=True)
class Type:
    name: str
    const: bool = False
    pointers: int = 0
    lengths: tuple[int, ...] = ()


@dataclass
class Member:
    """A field of a struct, or a parameter."""

    name: str
    type: Type
    doc: str = ""


@dataclass
class Function:
    name: str
    result: Type
    params: list[Member]
    doc: str = ""


@dataclass
class Constant:
    name: str
    value: int | float | str
    doc: str


@dataclass
class Enum:
    name: str
    doc: str
    values: list[Constant]

    def short_name(self, value: Constant) -> str:
        """A value's name without the words that all of them begin with."""
        names = [each.name.split("_") for each in self.values]
        shared = 0
        while all(len(words) > shared + 1 and words[shared] == names[0][shared] for words in names):
            shared += 1
        words = value.name.split("_")
        return "_".join(words[shared - words[shared][0].isdigit() :])


@dataclass
class Struct:
    name: str
    doc: str
    members: list[Member]

    @property
    def sized(self) -> bool:
        """Whether it begins with its own size."""
        return self.members[0].name == "size"

    @property
    def lane(self) -> str | None:
        """For a vector or an id: the type of all its few members."""
        first = self.members[0].type
        plain = first in (Type("float"), Type("uint32_t")) and len(self.members) <= 4 and not self.sized
        return first.name if plain and all(member.type == first for member in self.members) else None


@dataclass
class Api:
    constants: dict[str, Constant] = field(default_factory=dict)
    enums: dict[str, Enum] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    handles: dict[str, str] = field(default_factory=dict)  # the opaque types, with their comments
    callbacks: dict[str, Function] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)
    inlines: dict[str, tuple[Function, str]] = field(default_factory=dict)  # with their bodies

    def without(self, other: Api) -> Api:
        """What this declares and another does not."""
        added = Api()
        for kind, ours in vars(self).items():
            getattr(added, kind).update({name: each for name, each in ours.items() if name not in getattr(other, kind)})
        return added

    def is_def(self, name: str) -> bool:
        return f"{name}_init" in self.functions

    def has_hooks(self, name: str) -> bool:
        members = self.structs[name].members if name in self.structs else []
        return name in self.callbacks or any(self.has_hooks(member.type.name) for member in members)

    def agent_fields(self) -> Iterator[tuple[str, str, str]]:
        """The name, the type and the comment of each of an agent's fields. The comment begins with the type."""
        fields = self.enums["agent_field"]
        for value in fields.values:
            name = re.split(r"\W", value.doc)[0].removeprefix("throng_")
            if name not in {*NUMBERS, *self.enums, *self.structs, "bool"}:
                raise UnsupportedError(f"the comment on THRONG_{value.name} must begin with its type")
            yield fields.short_name(value), name, value.doc

    def event_kinds(self) -> Iterator[tuple[Member, str]]:
        """Each array of events, and the struct that its comment names, or else that of the array before it."""
        name = ""
        for member in self.structs["events"].members:
            if match := re.search(r"\bthrong_(\w+_event)\b", member.doc):
                name = match[1]
            yield member, name


DOC = r"(?P<doc>(?:[ ]*///(?!<).*\n)*)"
ITEM = re.compile(
    rf"""\s*{DOC}(?:
      \#define[ ]THRONG_(?P<macro>\w+)[ ]\(?(?P<value>-?[\d.]+|"[^"]*")f?\)?\n
    | (?:typedef[ ]int32_t[ ]throng_(?P<enum>\w+);\n)?enum[ ]\{{\n(?P<values>(?s:.*?))^\}};
    | typedef[ ]int32_t[ ]throng_bool; | typedef[ ]uint32_t[ ]throng_colour;
    | typedef[ ]struct[ ]throng_(?P<handle>\w+)[ ]\w+;
    | typedef[ ]struct[ ]throng_(?P<struct>\w+)[ ]\{{\n(?P<members>(?s:.*?))^\}}[ ]\w+;
    | typedef[ ](?P<callback>[^;{{]+\));
    | THRONG_API[ ](?P<function>[^;]+);
    | static[ ]inline[ ](?P<inline>[^{{]+)\{{(?P<body>(?s:.*?))\}}\n
    | \#.*\n | \n | //.*\n
    )""",
    re.VERBOSE | re.MULTILINE,
)


def items(text: str, file_name: str) -> Iterator[re.Match[str]]:
    """Each declaration of a header in turn, with its comment."""
    at = 0
    while at < len(text):
        item = ITEM.match(text, at)
        if not item:
            raise UnsupportedError(f"{file_name}: cannot read: {text[at:].strip()[:80]}")
        yield item
        at = item.end()


def prose(comment: str) -> str:
    return " ".join(re.sub(r"///<?", "", comment).split())


def entries(body: str, end: str) -> Iterator[tuple[str, str]]:
    """The declarations of a struct or an enum, each with the comment above or beside it."""
    entry = re.compile(rf"\s*{DOC}\s*(?P<code>[^/{end}]+){end}?(?P<beside>(?:\s*///<.*)*)")
    at = 0
    while body[at:].strip():
        match = entry.match(body, at)
        if not match or not match["code"].strip():
            raise UnsupportedError(f"cannot read: {body[at:].strip()[:80]}")
        yield " ".join(match["code"].split()), prose(match["doc"] + match["beside"])
        at = match.end()


class Reader:
    def __init__(self, include_folder: Path) -> None:
        self.api = Api()
        self.include_folder = include_folder
        self.seen: set[Path] = set()

    def declare(self, code: str, owner: str, doc: str = "") -> list[Member]:
        """The members of one declaration, such as `float x, z`. A pointer to a function is named after its owner."""
        if match := re.fullmatch(r"(.+)\(\*(\w+)\)(\(.*\))", code):
            callback = self.function(f"{match[1]}{owner}_{match[2]}{match[3]}", doc)
            self.api.callbacks[callback.name] = callback
            return [Member(match[2], Type(callback.name, pointers=1), doc)]
        match = re.fullmatch(r"(const )?(\w+) ((?:\*(?:const )?)*)(\w+(?:\[\w+\])*(?:, \w+)*)", code)
        if not match:
            raise UnsupportedError(f"cannot read '{code}' in throng_{owner}")
        members = []
        for declarator in match[4].split(", "):
            name, *bounds = re.findall(r"\w+", declarator)
            lengths = tuple(int(n if n.isdigit() else self.api.constants[n[len("THRONG_") :]].value) for n in bounds)
            kind = Type(match[2].removeprefix("throng_"), bool(match[1]), match[3].count("*"), lengths)
            members.append(Member(name, kind, doc))
        return members

    def function(self, code: str, doc: str) -> Function:
        head, _, tail = " ".join(code.split()).partition("(")
        declared = self.declare(head, head)[0]
        name = declared.name.removeprefix("throng_")
        params = [] if tail == "void)" else re.findall(r"(?:[^,(]|\([^)]*\))+", tail[:-1])
        return Function(name, declared.type, [self.declare(param.strip(), name)[0] for param in params], doc)

    def take(self, item: re.Match[str]) -> None:
        api, doc = self.api, prose(item["doc"])
        if name := item["macro"]:
            text = item["value"]
            value = text.strip('"') if '"' in text else float(text) if "." in text else int(text)
            api.constants[name] = Constant(name, value, doc)
        elif item["values"]:
            pairs = [(code.removeprefix("THRONG_").split(" = "), text) for code, text in entries(item["values"], ",")]
            values = [Constant(name, int(number), text) for (name, number), text in pairs]
            if name := item["enum"]:
                api.enums[name] = Enum(name, doc, values)
            else:
                api.constants.update((each.name, each) for each in values)
        elif name := item["handle"]:
            api.handles[name] = doc
        elif name := item["struct"]:
            members = [each for code, text in entries(item["members"], ";") for each in self.declare(code, name, text)]
            api.structs[name] = Struct(name, doc, members)
        elif code := item["callback"] or item["function"] or item["inline"]:
            function = self.function(code, doc)
            if item["inline"]:
                api.inlines[function.name] = function, item["body"]
            else:
                (api.callbacks if item["callback"] else api.functions)[function.name] = function

    def read(self, path: Path) -> None:
        if path in self.seen:
            return
        self.seen.add(path)
        text = path.read_text()
        for name in re.findall(r'^#include "(.+)"', text, re.MULTILINE):
            self.read((self.include_folder if name.startswith("throng/") else path.parent) / name)
        for item in items(text, path.name):
            self.take(item)


def read_api(header: Path, *others: Path) -> Api:
    """Reads the core's main header, and then any headers that build on it."""
    reader = Reader(header.parent.parent)
    for path in (header, *others):
        reader.read(path)
    return reader.api

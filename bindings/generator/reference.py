"""Writes the API reference: a Markdown page for each public header, and an index. A missing comment is an error."""

import re
from collections.abc import Iterator
from pathlib import Path

from .headers import UnsupportedError, entries, items, prose
from .text import NOTICE

# The members that need no comment of their own: the components of a vector, and the parts of an id.
OBVIOUS_MEMBERS = re.compile(r"float (x(, [yzw])+|min, max|matrix\[16\])|uint32_t index(, generation)?")


def declaration(item: re.Match[str]) -> str:
    """An item's C, without its comment, its export macro or an inline function's body."""
    if item["inline"]:
        return f"{' '.join(item['inline'].split())};"
    if item["function"]:
        return f"{' '.join(item['function'].split())};"
    return " ".join(item.string[item.end("doc") : item.end()].split())


def name_of(item: re.Match[str]) -> str | None:
    """The name that an item declares. An enum with no type goes by its first value."""
    code = declaration(item)
    if not re.match(r"typedef|enum|#define THRONG_\w+ [^_]", code) and not (item["function"] or item["inline"]):
        return None
    found = re.search(r"\w+(?=\()", code) if item["function"] or item["inline"] or item["callback"] else None
    found = found or re.search(r"(?:throng|THRONG)_\w+", code)
    return found[0] if found and found[0] not in ("THRONG_API", "THRONG_VISIBLE") else None


def wrap_declaration(code: str) -> str:
    """Gives each parameter of a long declaration a line of its own."""
    if len(code) <= 110 or "(" not in code:
        return code
    head, _, tail = code.partition("(")
    return f"{head}(\n    " + ",\n    ".join(re.split(r", (?![^()]*\)[,)])", tail))


class Reference:
    def __init__(self, headers: dict[str, Path]) -> None:
        """`headers` has each header by the name of its page."""
        self.texts = {page: path.read_text() for page, path in headers.items()}
        self.headers = headers
        self.items = {
            page: [(name, item) for item in items(self.texts[page], path.name) if (name := name_of(item))]
            for page, path in headers.items()
        }
        self.links = {name: f"{page}#{name.lower()}" for page, named in self.items.items() for name, _ in named}

    def markdown(self, text: str, own_name: str = "") -> str:
        """A comment as Markdown, with a link on each name that the reference declares."""

        def mark(word: re.Match[str]) -> str:
            name = word[1]
            if not name:
                return word[0]
            return f"[`{name}`]({self.links[name]})" if name in self.links and name != own_name else f"`{name}`"

        return re.sub(r'`[^`]*`|"[^"]*"|\b((?:throng|THRONG)_\w+)', mark, text)

    def paragraphs(self, comment: str, own_name: str = "") -> str:
        return self.markdown(re.sub(r"^ *///[ ]?", "", comment.strip(), flags=re.MULTILINE), own_name)

    def opening(self, page: str) -> str:
        comment = re.match(r"(///.*\n)+", self.texts[page])
        if not comment:
            raise UnsupportedError(f"{self.headers[page].name} has no opening comment")
        return comment[0]

    def table(self, name: str, heading: str, body: str, end: str) -> Iterator[str]:
        rows = list(entries(body, end))
        for code, doc in rows:
            if not doc and not OBVIOUS_MEMBERS.fullmatch(code):
                raise UnsupportedError(f"'{code}' in {name} has no comment")
        yield from (f"| {heading} | Meaning |", "|---|---|")
        for code, doc in rows:
            yield f"| `{code}` | {self.markdown(doc, name)} |"

    def entry(self, name: str, item: re.Match[str]) -> Iterator[str]:
        if not prose(item["doc"]):
            raise UnsupportedError(f"{name} has no comment")
        yield from (f"## {name}", "", self.paragraphs(item["doc"], name), "")
        if item["members"]:
            yield from self.table(name, "Field", item["members"], ";")
        elif item["values"]:
            yield from self.table(name, "Value", item["values"], ",")
        else:
            yield from ("```c", wrap_declaration(declaration(item)), "```")
        yield ""

    def page(self, page: str) -> str:
        include = str(self.headers[page]).rpartition("include/")[2]
        lines = [f"<!-- {NOTICE} -->", f"# {include}", "", self.paragraphs(self.opening(page)), ""]
        for name, item in self.items[page]:
            lines += self.entry(name, item)
        return "\n".join(lines)

    def index(self, conventions: Path) -> str:
        opening = re.match(r"(///.*\n)+", conventions.read_text())
        lines = [f"<!-- {NOTICE} -->", "# API reference", "", self.paragraphs(opening[0] if opening else ""), ""]
        lines += ["The headers in `throng/io/` belong to a second library, `throng_io`.", ""]
        lines += ["| Header | Covers |", "|---|---|"]
        for page, path in self.headers.items():
            summary = re.split(r"(?<=\.) (?=[A-Z])", prose(self.opening(page)))[0]
            lines.append(f"| [`{str(path).rpartition('include/throng/')[2]}`]({page}) | {self.markdown(summary)} |")
        return "\n".join([*lines, ""])


def files(main_header: Path, io_folder: Path) -> dict[str, str]:
    """The pages by their names, for the headers beside the main one and for those of the I/O library."""
    headers = {f"{path.stem}.md": path for path in sorted(main_header.parent.glob("*.h")) if path != main_header}
    headers |= {f"io_{path.stem}.md": path for path in sorted(io_folder.glob("*.h"))}
    reference = Reference(headers)
    return {"README.md": reference.index(main_header)} | {page: reference.page(page) for page in headers}

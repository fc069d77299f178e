"""Find the links in the text that the parser leaves outside code and comments.

They are read by pattern, because CommonMark refuses links that agents write and follow (a space
in the target), and the parser does not say where a target stands, which every repair needs.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.spans import Span, blanked, block_spans

# A label may hold one level of brackets, and may wrap, but not into the next list item.
_LABEL = r"(?:[^\[\]\n\\]|\\.|\[[^\[\]\n]{0,200}+\]|\n(?=[ \t]{0,16}+[^\W\d])){0,1000}+"
_TITLE = r"""(?:"[^"\n]{0,300}+"|'[^'\n]{0,300}+')"""
_LINK = lazy_regex(
    r"\[(?<!\\\[)(?:"
    r"\[(?P<page>[^\[\]\n|#]{1,300}+)(?:#[^\[\]\n|]{0,300}+)?(?:\|(?P<alias>[^\[\]\n]{0,300}+))?"
    r"\]\](?!\()"
    rf"|(?P<label>{_LABEL})\]\([ \t]{{0,8}}+(?:<(?P<angled>[^<>\n]{{1,1000}}+)>"
    rf"|(?P<plain>(?:[^()\n \\]|\\.|\([^()\n]{{0,200}}+\)| (?!['\"])){{1,1000}}+))"
    rf"(?:[ \t]{{0,8}}+{_TITLE})?[ \t]{{0,8}}+\))"
)
DEFINITION = lazy_regex(
    r"^ {0,3}\[(?P<id>[^\[\]\n^][^\[\]\n]{0,300}+)\]:[ \t]*+"
    rf"(?:<(?P<angled>[^<>\n]++)>|(?P<plain>\S++))(?:[ \t]++{_TITLE})?[ \t]*+$",
    re.MULTILINE,
)
_USE = lazy_regex(
    r"\[(?<![\\\[]\[)(?P<label>[^\[\]\n]{1,1000}+)\](?:\[(?P<id>[^\[\]\n]{0,300}+)\])?(?![(\]])"
)
_SCHEME = lazy_regex(r"[A-Za-z][A-Za-z0-9+.-]{0,30}:|//")
_ESCAPE = lazy_regex(r"\\([_*()\[\] #-])")
_MARKDOWN_SUFFIX = lazy_regex(r"\.(?:md|MD)(?![A-Za-z0-9_/-]|\.\w)")
_BACKWARDS = lazy_regex(r"[\w./~\u0300-\u036f-]++")
_LONGEST_PATH = 300
_ROOT = lazy_regex(r"(?:file:|[A-Za-z]:|~)?/(?:(?!/)|(?<=file:/))")
# A folder's name may hold one space, as a Windows account's often does.
_ABSOLUTE_STEM = lazy_regex(
    r"(?<![\w./\\:~>}$%-])(?:file:/{2,3}+(?:[A-Za-z]:)?|[A-Za-z]:|~)?[/\\]?+(?<=[/\\])"
    r"(?:[\w.%@+-]++(?: [\w.-]++)?[/\\])+?memory[/\\](?P<inner>[\w./\\-]++)\Z"
)
# After these a name is part of a pattern, a placeholder or a URL.
_NOT_BEFORE = ("](", ">", "}", "$", ":/", "\\", "%")


class Link(NamedTuple):
    """A pointer to a file or a URL, and where it stands."""

    kind: str
    """markdown, reference (its target lies in a definition), wiki, or name (a bare file name)."""
    target: str
    """Without its anchor, and with %20 and the like decoded."""
    label: str
    start: int
    end: int
    target_start: int
    target_end: int

    @property
    def is_url(self) -> bool:
        may_be = ":" in self.target or "//" in self.target
        return may_be and self.kind != "wiki" and bool(_SCHEME.match(self.target))

    @property
    def in_memory_folder(self) -> str | None:
        """What follows memory/ in an absolute path, such as ~/.gemini/tmp/app/memory/a.md."""
        if self.kind == "wiki" or "/memory/" not in self.target or not _ROOT.match(self.target):
            return None
        inner = self.target.rpartition("/memory/")[2]
        return None if ".." in inner.split("/") else inner or None


def find_links(text: str, prose: str) -> list[Link]:
    """Links outside code and comments, in order. `prose` is `text` with those blanked."""
    links = [_inline(text, match) for match in _LINK.finditer(prose)]
    if "]:" in prose:
        links = sorted([*links, *_references(text, prose)], key=lambda link: link.start)
    return [link for link in links if link.target]


def _inline(text: str, match: re.Match[str]) -> Link:
    if match["page"] is None:
        return _link("markdown", text[slice(*match.span("label"))], match.span(), match)
    # In a table the bar before an alias is escaped.
    page, start = match["page"].removesuffix("\\"), match.start("page")
    label = text[slice(*match.span("alias"))] if match["alias"] else page
    return Link("wiki", page.strip(), label, *match.span(), start, start + len(page))


def _references(text: str, prose: str) -> Iterator[Link]:
    """One link for each use of a definition; a definition that nothing uses stands for itself."""
    definitions: dict[str, re.Match[str]] = {}
    starts = set()
    for match in DEFINITION.finditer(prose):
        definitions.setdefault(match["id"].casefold(), match)
        starts.add(match.start("id"))
    unused = dict(definitions)
    for use in _USE.finditer(prose) if definitions else ():
        name = (use["id"] or use["label"]).casefold()
        if name in definitions and use.start("label") not in starts:
            unused.pop(name, None)
            yield _link("reference", text[slice(*use.span("label"))], use.span(), definitions[name])
    for match in unused.values():
        yield _link("reference", match["id"], match.span(), match)


def _link(kind: str, label: str, span: tuple[int, int], destination: re.Match[str]) -> Link:
    group = "angled" if destination["angled"] else "plain"
    whole = destination[group].rstrip()
    written = whole.partition("#")[0].rstrip()
    if written and whole.endswith(".md") and not written.endswith(".md"):
        written = whole  # The "#" is part of the name, as in c#-style.md.
    target = _ESCAPE.sub(r"\1", written).replace("\\", "/") if "\\" in written else written
    start = destination.start(group)
    return Link(
        kind, unquote(target, errors="surrogateescape"), label, *span, start, start + len(written)
    )


def find_names(text: str, code_spans: Sequence[Span], links: Sequence[Link]) -> list[Link]:
    """The Markdown files that a text names without a link.

    Inline code counts, since that is how names are written; fences and comments do not.
    """
    hidden = block_spans(code_spans)
    hidden += [Span("link", link.start, link.end) for link in links]
    hidden += [Span("link", link.target_start, link.target_end) for link in links]
    return list(_names(blanked(text, sorted(hidden, key=lambda span: span.start))))


def _names(text: str) -> Iterator[Link]:
    for suffix in _MARKDOWN_SUFFIX.finditer(text):
        before = text[max(0, suffix.start() - _LONGEST_PATH) : suffix.start()]
        if "memory" in before and (whole := _ABSOLUTE_STEM.search(before)):
            start, end = suffix.start() - len(whole[0]), suffix.end()
            target, label = text[start:end].replace("\\", "/"), whole["inner"] + suffix[0]
            yield Link("name", target, label.replace("\\", "/"), start, end, start, end)
            continue
        if not (stem := _BACKWARDS.match(before[::-1])):
            continue
        start, end = suffix.start() - stem.end(), suffix.end()
        name, before = text[start:end], before[: -stem.end()]
        is_glob = before.endswith("*") and not name[0].isalnum()
        if not is_glob and not before.endswith(_NOT_BEFORE) and not name.startswith("//"):
            yield Link("name", name, name, start, end, start, end)

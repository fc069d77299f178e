"""Find the links in a Markdown file."""

import re
from typing import NamedTuple
from urllib.parse import unquote

_LINK = re.compile(
    r"\[\[(?P<page>[^\[\]\n|#]{1,300}+)(?:#[^\[\]\n|]{0,300}+)?(?:\|(?P<alias>[^\[\]\n]{0,300}+))?"
    r"\]\](?!\()"
    r"|(?<!\\)\[(?P<label>(?:\\.|[^\[\]\n\\]|\[[^\[\]\n]{0,200}+\]){0,1000}+)\]\([ \t]{0,8}"
    r"(?:<(?P<angled>[^<>\n]{1,1000}+)>|(?P<plain>(?:[^()\n\"]|\([^()\n]{0,200}+\)){1,1000}+))"
    r"(?:[ \t]{0,8}\"[^\"\n]{0,300}+\")?[ \t]{0,8}\)"
)
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]{0,30}:|//")


class Link(NamedTuple):
    kind: str
    """markdown or wiki."""
    target: str
    """Without its anchor, and with %20 and the like decoded."""
    label: str
    start: int
    end: int
    target_start: int
    target_end: int

    @property
    def is_url(self) -> bool:
        return self.kind == "markdown" and bool(_SCHEME.match(self.target))


def find_links(text: str, prose: str) -> list[Link]:
    """Links outside code and comments. `prose` is `text` with those blanked."""
    return [link for match in _LINK.finditer(prose) if (link := _link(text, match)).target]


def _link(text: str, match: re.Match[str]) -> Link:
    if match["page"] is not None:
        label = text[slice(*match.span("alias" if match["alias"] else "page"))]
        return Link("wiki", match["page"].strip(), label, *match.span(), *match.span("page"))
    group = "angled" if match["angled"] else "plain"
    written = match[group].partition("#")[0].rstrip()
    start = match.start(group)
    label = text[slice(*match.span("label"))]
    return Link("markdown", unquote(written), label, *match.span(), start, start + len(written))

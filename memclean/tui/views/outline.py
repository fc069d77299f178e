"""The findings list: criticals, opinions, warnings, tidying, topics and leads, by rule."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal

from msgspec import Struct, field
from rich.text import Text

from memclean.advisor.parts import advised_notes
from memclean.audit.run import Audit
from memclean.edits.offer import Offer
from memclean.model.finding import Finding, Severity
from memclean.model.passage import Passage, PassageKind, Topic
from memclean.model.settings import Keep
from memclean.report.phrases import SYMBOLS, place_of
from memclean.tui.views.rows import Ends, words

_OPINIONS, _TOPICS, _KEPT, _OFFERS, _NONE = "opinions", "topics", "kept", "offers", "none"
_COVERED = "covered"
_LEFT = "left"
_TIDYING = "tidying"
# An opinion's draft often clears warnings too, and their repairs could make it lapse.
_SECTIONS = (
    Severity.CRITICAL,
    _OPINIONS,
    Severity.WARNING,
    _TIDYING,
    _TOPICS,
    _LEFT,
    _COVERED,
    Severity.INFO,
)
_OWN_HEADINGS = {
    _TOPICS: "Topics",
    _COVERED: "Topics that the second opinion covers",
    _LEFT: "Left to check after an edit",
}
_SYMBOLS: dict[str, str] = {
    **{str(severity): symbol for severity, symbol in SYMBOLS.items()},
    _OPINIONS: "◇",
    _TIDYING: "◇",
    _LEFT: "◇",
    _TOPICS: "≈",
    _COVERED: "≈",
    _KEPT: "✓",
    _OFFERS: "+",
    _NONE: "·",
}
_STYLES = {**{str(severity): severity for severity in Severity}, _OPINIONS: "code", _TOPICS: "path"}
_PEEK = 3
"""How many of a rule's findings show before it is unfolded."""


class Item(Struct):
    kind: Literal["label", "rule", "finding", "more", "offer"]
    key: str
    """Finds the same item again after a re-audit."""
    title: str = ""
    findings: Sequence[Finding] = ()
    fold: str = ""
    """The key of the rule's item that it folds under."""
    is_open: bool = False
    keep: Keep | None = None
    offers: Sequence[Offer] = ()

    @property
    def wants_answer(self) -> bool:
        """Whether it is one open finding that is more than a lead."""
        is_open = self.kind == "finding" and not self.keep
        return is_open and self.findings[0].severity is not Severity.INFO


class Outline(Struct):
    query: str = ""
    show_kept: bool = False
    unfolded: dict[str, bool] = field(default_factory=dict)

    def items(self, audit: Audit) -> list[Item]:
        items: list[Item] = []
        matching = self._matching(audit, audit.findings)
        covered = self._covered(audit)
        sections = [_COVERED if f.id in covered else _section_of(f) for f in matching]
        for name in _SECTIONS:
            if findings := [f for f, its in zip(matching, sections, strict=True) if its == name]:
                items += self._section(audit, name, findings)
        if loose := [offer for offer in audit.offers if not offer.findings and not self.query]:
            items.append(Item("label", _OFFERS, "Also on offer"))
            items += (
                Item("offer", o.mechanism + o.choice, o.titled(()), offers=[o]) for o in loose
            )
        if self.show_kept and (kept := self._matching(audit, [f for f, _ in audit.kept])):
            items += self._section(audit, _KEPT, kept)
        return items or [Item("label", _NONE, "No match" if self.query else "None open")]

    def _covered(self, audit: Audit) -> set[str]:
        """Find the topics that an advisor has read whole, or that an opinion quotes twice."""
        advised = advised_notes(audit.store)
        opinions = [f for f in (*audit.findings, *(f for f, _ in audit.kept)) if f.advisor]
        return {
            finding.id
            for finding in audit.findings
            if _section_of(finding) == _TOPICS and (topic := topic_behind(finding))
            if advised.issuperset(member.path for member in topic.members)
            or any(sum(_quotes(one, member) for member in topic.members) > 1 for one in opinions)
        }

    def _section(self, audit: Audit, name: str, findings: list[Finding]) -> Iterator[Item]:
        keeps = {finding.id: keep for finding, keep in audit.kept} if name == _KEPT else {}
        if name not in _OWN_HEADINGS:
            yield Item("label", name, name.title(), findings)
        for rule, grouped in groupby(findings, lambda finding: finding.rule):
            some, fold = list(grouped), f"{name} {rule}"
            state = self.unfolded.get(
                fold, True if self.query or name in (_OPINIONS, _TIDYING, _TOPICS) else None
            )
            peek = (
                0 if name in (Severity.INFO, _LEFT, _COVERED) else _PEEK + (len(some) == _PEEK + 1)
            )
            shown = some[:peek] if state is None else some if state else []
            keep = keeps.get(some[0].id)
            offers = [] if keep else _shared_offers(audit, some)
            heading = _OWN_HEADINGS.get(name) or audit.rule_of(some[0]).heading
            yield Item("rule", fold, heading, some, fold, bool(shown), keep, offers)
            for finding in shown:
                own = [] if keep else audit.offers_for(finding)
                yield Item(
                    "finding", finding.id, "", [finding], fold, False, keeps.get(finding.id), own
                )
            if 0 < len(shown) < len(some):
                more = f"{len(some) - len(shown):,} more"
                yield Item("more", f"{fold} more", more, some, fold, False, keep, offers)

    def _matching(self, audit: Audit, findings: Sequence[Finding]) -> list[Finding]:
        terms = self.query.casefold().split()

        def matches(f: Finding) -> bool:
            names = (_section_of(f), f.severity, f.rule, audit.rule_of(f).heading)
            text = " ".join([*names, f.path, *f.related, f.message])
            return all(term in text.casefold() for term in terms)

        return list(filter(matches, findings) if terms else findings)


def topic_behind(finding: Finding) -> Topic | None:
    return finding.data if isinstance(finding.data, Topic) else None


def _section_of(finding: Finding) -> str:
    if finding.advisor and finding.severity is Severity.INFO:
        return _LEFT if finding.is_lead else _TIDYING
    if finding.advisor:
        return _OPINIONS
    is_topic = topic_behind(finding) and finding.severity is Severity.INFO
    return _TOPICS if is_topic else finding.severity


def _quotes(opinion: Finding, passage: Passage) -> bool:
    lines = [clue.line or 0 for clue in opinion.evidence if clue.path == passage.path]
    if passage.kind is PassageKind.NOTE:
        return bool(lines)
    return any(0 <= line - passage.line <= passage.text.count("\n") for line in lines)


def _shared_offers(audit: Audit, findings: Sequence[Finding]) -> list[Offer]:
    if len(findings) == 1:
        return audit.offers_for(findings[0])
    return list(dict.fromkeys(o for f in findings for o in audit.offers_for(f) if o.is_batch))


def gist_of(finding: Finding) -> str:
    """Return its message, or for a topic the subject without the list of files."""
    topic = topic_behind(finding)
    if not (topic and topic.terms and finding.rule == "overlap"):
        return finding.message
    kind = "notes" if len(topic.notes) == len(topic.members) else "passages"
    return f"{len(topic.members)} {kind} on {', '.join(topic.terms)}"


def item_text(item: Item) -> Text | Ends:
    """Draw an item. A finding says what is wrong first, and then where."""
    count = f" {len(item.findings):,}" if item.findings else ""
    if item.kind == "label" or (item.kind == "rule" and item.key.startswith(tuple(_OWN_HEADINGS))):
        name = item.key.partition(" ")[0]
        label = Text(f"{_SYMBOLS[name]} {item.title}{count}", _STYLES.get(name, "quiet"))
        label.stylize("bold")
        is_optional = name in (_TIDYING, _TOPICS, Severity.INFO)
        return label, Text("optional" if is_optional else "", "quiet")
    if item.kind == "rule":
        return Text.assemble(
            (" ▾ " if item.is_open else " ▸ ", "quiet"), item.title, (count, "quiet")
        )
    if item.kind == "finding":
        finding = item.findings[0]
        place = words(place_of(finding).rpartition("/")[2], "path")
        return words(f"   {gist_of(finding)}"), place
    return (
        words(f"   … {item.title}", "quiet") if item.kind == "more" else words(f"   {item.title}")
    )

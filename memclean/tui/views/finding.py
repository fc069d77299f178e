"""The detail pane: a finding in its context, its evidence, and why it matters."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from rich.text import Text

from memclean.audit.run import Audit
from memclean.model.finding import Clue, Finding
from memclean.model.settings import Keep
from memclean.report.phrases import SYMBOLS, keep_line, origin_of, place_of
from memclean.rules.rule import Rule
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.tui.views.note import age_rows, note_rows
from memclean.tui.views.outline import topic_behind
from memclean.tui.views.pair import pair_rows
from memclean.tui.views.rows import (
    BLANK,
    LONGEST_ROW,
    Row,
    Rows,
    Split,
    pieces,
    quoted,
    said,
    section,
    words,
)
from memclean.tui.views.topic import day_of_quote, topic_rows

_CONTEXT = 2
_OPENING_LINES = 12


def finding_rows(audit: Audit, finding: Finding, keep: Keep | None, is_tight: bool) -> Rows:
    """In a tight pane the offending line comes at once, without the lines above it."""
    store = audit.store
    document = store.documents.get(finding.path)
    other = other_side(audit, finding)
    rows: Rows = [Row(words(finding.message, "bold"), _symbol(finding))]
    rows += [said(keep_line(keep), "good", "✓ ")] if keep else []
    evidence = _evidence_rows(finding.evidence)
    if finding.advisor:
        rows += _opinion_rows(store, finding)
    elif topic := topic_behind(finding):
        rows = [*rows[is_tight:], *topic_rows(store, topic)]
    elif document and other:
        rows += [*evidence[is_tight:], *([] if is_tight and not evidence else [BLANK])]
        rows += pair_rows(store, document, other, list(finding.passages or ()))
    elif document and not document.decoded.is_binary:
        news = [clue for clue in finding.evidence if not clue.repeats(finding)]
        rows += [*_context_rows(document, finding, is_tight), *_evidence_rows(news)[2 * is_tight :]]
    else:
        rows += [said(finding.path, "path", "  "), *evidence]
    rows += _why_rows(audit.rule_of(finding))
    if document and not finding.related and document in store.memories:
        rows += [*section("Age"), *age_rows(store, document)]
        if any(offer.mechanism == "archive" for offer in audit.offers_for(finding)):
            rows += [*section("The whole note"), *note_rows(document)]
    return rows


def rule_rows(rule: Rule, findings: Sequence[Finding]) -> Rows:
    listed: Rows = [partial(finding_row, finding) for finding in findings]
    return [_rule_text(rule.finds, "bold"), *_why_rows(rule), *section("Findings"), *listed]


def finding_row(finding: Finding, beside: str = "") -> Row:
    """The name of the file that it stands `beside` is not repeated."""
    place = place_of(finding)
    if finding.path == beside:
        place = f"line {finding.line}" if finding.line else ""
    text = Text.assemble(words(place and f"{place}  ", "path"), words(finding.message))
    return Row(text, _symbol(finding))


def other_side(audit: Audit, finding: Finding) -> Document | None:
    is_pair = finding.passages is not None and finding.related
    return audit.store.documents.get(finding.related[0]) if is_pair else None


def clue_row(clue: Clue) -> Row:
    origin = origin_of(clue)
    text = Text.assemble(words(clue.text), words(f"  — {origin}" if origin else "", "quiet"))
    return Row(text, Text("▎ ", "info"))


def _opinion_rows(store: Store, finding: Finding) -> Rows:
    """Draw an opinion's quotes side by side, and say whose it is."""
    clues = [clue for clue in finding.evidence if clue.path or clue.source]
    # Each file's first quote leads, so that a small screen shows both sides.
    firsts = {clue.path or clue.source: clue for clue in reversed(clues)}
    clues.sort(key=lambda clue: firsts[clue.path or clue.source] is not clue)
    quotes = [_quote_row(store, clue) for clue in clues]
    rows: Rows = [Split(*pair) for pair in zip_longest(quotes[::2], quotes[1::2])]
    remarks = [said(c.text, "warning") for c in finding.evidence if not (c.path or c.source)]
    whose = said(f"An opinion from {finding.advisor}. The quotes are checked.", "quiet")
    return [*(rows if quotes[1:] else quotes), *remarks, whose]


def _quote_row(store: Store, clue: Clue) -> Row:
    place = f"{clue.path.rpartition('/')[2]}:{clue.line}" if clue.path else clue.source
    day = (f" {day_of_quote(store, clue)}", "quiet")
    return Row(Text.assemble(words(place, "path"), day, "\n", words(clue.text)), Text("▎", "info"))


def _symbol(finding: Finding) -> Text:
    return Text(f"{SYMBOLS[finding.severity]} ", finding.severity)


def _evidence_rows(clues: Sequence[Clue]) -> Rows:
    return [*section("Evidence"), *(partial(clue_row, clue) for clue in clues)] if clues else []


def _rule_text(text: str, style: str = "") -> Row:
    """What stands between backticks is drawn as code."""
    parts = (words(part, "code" if at % 2 else "") for at, part in enumerate(text.split("`")))
    return Row(Text.assemble(*parts, style=style))


def _why_rows(rule: Rule) -> Rows:
    return [*section("Why it matters"), _rule_text(rule.why), _rule_text(rule.repair, "quiet")]


def _context_rows(document: Document, finding: Finding, is_tight: bool) -> Rows:
    line = finding.line
    around = 0 if is_tight and finding.evidence else _CONTEXT
    first, last = (line - around * (not is_tight), line + around) if line else (1, _OPENING_LINES)
    numbers = range(max(first, 1), min(last, len(document.lines)) + 1)
    place = place_of(finding)
    rows = section(place.rpartition("/")[2] if is_tight else place)[is_tight:]
    for number in numbers:
        text = document.lines[number - 1]
        gutter = Text(f"{number:>{len(str(numbers[-1])) + 1}} ", "quiet")
        if number == line:
            gutter.append("▶ ", finding.severity)
            rows += (partial(_marked_row, piece, gutter) for piece in pieces(text))
        else:
            neighbour = quoted(text[:LONGEST_ROW])
            rows.append(
                Row(neighbour, gutter.append("  "), "quiet" if line else "", wraps=not line)
            )
    if not line and last < len(document.lines):
        rows.append(said("  ⋮", "faint"))
    return rows


def _marked_row(line: str, gutter: Text) -> Row:
    return Row(quoted(line), gutter, "marked")

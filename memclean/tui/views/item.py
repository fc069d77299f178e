"""What the findings tab says about the item under its cursor, or about having none."""

from rich.text import Text

from memclean.audit.run import Audit
from memclean.model.finding import Severity
from memclean.report.phrases import size_line
from memclean.text.wording import counted
from memclean.tui.views.finding import finding_rows, rule_rows
from memclean.tui.views.outline import Item
from memclean.tui.views.rows import BLANK, Row, Rows, said, section, sentence


def item_title(audit: Audit, item: Item | None) -> str:
    if item is None or not item.findings:
        return "Details"
    rule = audit.rule(item.findings[0].rule)
    return f"{rule.heading} · {rule.name}"


def item_rows(audit: Audit, item: Item | None, query: str, is_tight: bool) -> Rows:
    if item is None and query:
        return [said(f"No finding matches “{query}”. Esc clears the filter.", "quiet")]
    if item is None:
        return _clean_rows(audit)
    if item.kind == "offer":
        optional: Rows = [said(f"On offer, if you want it: {item.title}", "bold")]
        return optional if audit.findings else [*_clean_rows(audit), BLANK, *optional]
    if item.kind == "finding":
        return finding_rows(audit, item.findings[0], item.keep, is_tight)
    rows = rule_rows(audit.rule(item.findings[0].rule), item.findings)
    if audit.findings and audit.findings[0].severity is Severity.INFO:
        return [
            said("Nothing critical, and no warning. Only hints are left.", "good", "✓ "),
            BLANK,
            *rows,
        ]
    return rows


def advice_rows(audit: Audit, item: Item | None) -> Rows:
    """The keys that help with an item for which no repair is chosen."""
    if audit.why_no_repairs:
        return [said("No repairs are offered: see the notice above.", "warning")]
    if item and item.keep:
        return [_keys(K="reopens it")]
    if item and waits_for_threshold(audit, item):
        return [_keys(a="sets the age threshold", K="keep as it is")]
    if item and len(item.findings) > 1:
        return [_keys(Enter="unfolds them", K="keeps them all")]
    return [_keys(e="edit here", E="edit in $EDITOR", K="keep as it is")]


def waits_for_threshold(audit: Audit, item: Item) -> bool:
    is_stray = any(finding.rule == "stray-file" for finding in item.findings[:1])
    return is_stray and audit.store.evidence.layout.needs_threshold


def _keys(**actions: str) -> Row:
    return Row(
        Text("  ").join(Text.assemble((k, "key"), f" {what}") for k, what in actions.items())
    )


def _clean_rows(audit: Audit) -> Rows:
    if audit.failure:
        return [said(audit.failure, "critical")]
    checked = f"{size_line(audit.store)}, held to {counted(len(audit.layout.rules), 'rule')}."
    rows: Rows = [
        BLANK,
        Row(Text.assemble(("✓ All clean", "bold"), style="good")),
        said(checked, "quiet"),
        BLANK,
    ]
    if audit.kept:
        rows.append(_keys(v=f"shows the {counted(len(audit.kept), 'finding')} that you kept"))
    rows += [_keys(**{"3": "goes through the notes, stalest first"}), _keys(q="quits")]
    if gaps := audit.store.evidence.unavailable:
        rows += section("Not checked")
        rows += (said(sentence(gap.reason), "quiet") for gap in gaps)
    return rows

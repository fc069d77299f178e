"""What the findings tab says about the item under its cursor, or about having none."""

from rich.text import Text

from memclean.audit.run import Audit
from memclean.model.finding import Severity
from memclean.model.settings import Option
from memclean.report.phrases import size_line
from memclean.rules.duplicates.fixes.choose_sentence import quoted_members
from memclean.text.wording import counted
from memclean.tui.keys import key_for
from memclean.tui.views.finding import finding_rows, rule_rows
from memclean.tui.views.outline import Item, topic_behind
from memclean.tui.views.rows import BLANK, Row, Rows, said, section, sentence


def item_title(audit: Audit, item: Item | None) -> str:
    if item is None or not item.findings:
        return "Details"
    rule = audit.rule_of(item.findings[0])
    return f"{rule.heading} · {rule.name}"


def item_rows(audit: Audit, item: Item | None, query: str, is_tight: bool) -> Rows:
    if item is None and query:
        way_out = f"{key_for('go_back')} clears the filter."
        return [said(f"No finding matches “{query}”. {way_out}", "quiet")]
    if item is None:
        return _clean_rows(audit)
    if item.kind == "offer":
        optional: Rows = [said(f"On offer, if you want it: {item.title}", "bold")]
        return optional if audit.findings else [*_clean_rows(audit), BLANK, *optional]
    if item.kind == "finding":
        return finding_rows(audit, item.findings[0], item.keep, is_tight)
    rows = rule_rows(audit.rule_of(item.findings[0]), item.findings)
    if all(finding.severity is Severity.INFO for finding in audit.findings):
        return [
            said("Nothing critical, and no warning. Only leads are left.", "good", "✓ "),
            BLANK,
            *rows,
        ]
    return rows


def advice_rows(audit: Audit, item: Item | None) -> Rows:
    """The keys that help with an item for which no repair is chosen."""
    if audit.why_no_repairs:
        return [said("No repairs are offered: see the notice above.", "warning")]
    if item and item.keep:
        return [_keys(keep="reopens it")]
    if item and (option := awaited_option(audit, item)):
        return [_keys(apply=f"sets the {option.title.lower()}", keep="keep as it is")]
    if item is None or not item.findings:
        return []
    if len(item.findings) > 1:
        return [_keys(fold="folds or unfolds them", keep="keeps them all")]
    if topic_behind(item.findings[0]):
        return [_keys(fold="settle it, side by side", keep="keep as it is")]
    if lists_cut_hooks(item):
        return [_keys(apply="reword them one by one", keep="keep as they are")]
    if lists_long_hooks(item):
        return [_keys(apply="shorten them one by one", advise_here="ask your agent to")]
    if opens_merge(audit, item):
        return [_keys(apply="merge them, side by side", edit="edit", keep="keep both")]
    if asks_which_holds(item):
        return [_keys(apply="choose the sentence that holds", edit="edit", keep="keep both")]
    return [_keys(edit="edit here", edit_outside="edit in $EDITOR", keep="keep as it is")]


def asks_which_holds(item: Item) -> bool:
    """Whether the item is one conflict, with no draft that settles it."""
    has_draft = any(offer.mechanism == "advised" for offer in item.offers)
    return [finding.rule for finding in item.findings] == ["conflict"] and not has_draft


def opens_merge(audit: Audit, item: Item) -> bool:
    """Whether the item is one opinion that notes or entries are the same, with no draft."""
    if item.keep or item.offers or [f.rule for f in item.findings] != ["near-duplicate"]:
        return False
    finding = item.findings[0]
    return bool(finding.advisor) and len(quoted_members(audit.store, finding)) > 1


def lists_cut_hooks(item: Item | None) -> bool:
    """Whether the item is the open finding of hooks that are cut off."""
    return bool(item and not item.keep and [f.rule for f in item.findings] == ["index-line-cut"])


def lists_long_hooks(item: Item | None) -> bool:
    """Whether the item is memclean's own finding of long index lines, with no repair made."""
    if item is None or item.keep or item.offers:
        return False
    return [(f.rule, f.advisor) for f in item.findings] == [("index-line-long", "")]


def awaited_option(audit: Audit, item: Item) -> Option[object] | None:
    """Return the layout's option that this item's repair waits for, if any."""
    option = audit.store.evidence.layout.awaited
    return option if option and any(f.rule == option.rule for f in item.findings) else None


def _keys(**actions: str) -> Row:
    """Draw the keys of these actions, each with what it does here."""
    hints = (Text.assemble((key_for(id), "key"), f" {what}") for id, what in actions.items())
    return Row(Text("  ").join(hints))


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
        rows.append(
            _keys(toggle_kept=f"shows the {counted(len(audit.kept), 'finding')} that you kept")
        )
    rows += [_keys(review_tab="goes through the notes one by one"), _keys(quit="quits")]
    if gaps := audit.store.evidence.unavailable:
        rows += section("Not checked")
        rows += (said(sentence(gap.reason), "quiet") for gap in gaps)
    return rows

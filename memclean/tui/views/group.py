"""What a group would do: its alternatives, its effect, its remarks and its diff."""

from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from memclean.edits.offer import Offer
from memclean.model.finding import Finding, Severity
from memclean.model.group import Change, RepairGroup
from memclean.report.phrases import change_verb, effect_line
from memclean.text.wording import listed, short_path
from memclean.tui.keys import key_for
from memclean.tui.views.diff import change_rows
from memclean.tui.views.finding import finding_row
from memclean.tui.views.remarks import brief_remarks, remark_rows
from memclean.tui.views.rows import BLANK, Divider, Row, Rows, clickable, said, words
from memclean.workflow.preview import Effect

_CREATED_SHOWN = 3


def choices_row(offers: Sequence[Offer], chosen: int | None) -> Row:
    mechanisms = [offer.mechanism for offer in offers]
    text = Text()
    for at, offer in enumerate(offers):
        is_alone = mechanisms.count(offer.mechanism) == 1
        name = offer.mechanism if is_alone else offer.choice or offer.titled(offer.findings)
        style = "chosen" if at == chosen else "quiet"
        mark = "▶" if at == chosen else " "
        text.append_text(clickable(words(f"{mark}{name} ", style), f"screen.pick({at})")).append(
            " "
        )
    text.append(f" {key_for('next_repair')}", "key")
    text.append(" other" if chosen is not None else " choose one" if offers[1:] else " choose it")
    if "merge" in mechanisms:
        hint = Text.assemble((f"  {key_for('merge')}", "key"), " side by side")
        text.append_text(clickable(hint, "screen.merge"))
    return Row(text)


def files_line(group: RepairGroup) -> str:
    """A file that only moves is named once."""
    gone = {change.before for change in group.changes if change.after is None}
    moved = gone & {change.after for change in group.changes if change.before is None}

    def verb_of(change: Change) -> str:
        return "moves" if change.after is None and change.before in moved else change_verb(change)

    named = (c for c in group.changes if c.before is not None or c.after not in moved)
    verbs = groupby(sorted(named, key=verb_of), verb_of)
    return " · ".join(
        f"{verb} {listed([short_path(c.path) for c in some], 2)}" for verb, some in verbs
    )


def effect_rows(effect: Effect | None) -> Rows:
    if effect is None:
        return [said("Checking what it resolves…", "quiet", "  ")]
    harms = [finding for finding in effect.creates if finding.severity is not Severity.INFO]
    line = said(effect_line(effect), *(("warning", "▲ ") if harms else ("", "  ")))
    ended = map(_ended_row, effect.ends[:_CREATED_SHOWN])
    return [line, *map(_created_row, harms[:_CREATED_SHOWN]), *ended]


def group_rows(group: RepairGroup, is_brief: bool = True) -> Rows:
    """In brief, the edits come early, and what they show is not quoted a second time."""
    if not is_brief:
        remarks = remark_rows(group.remarks)
        return [*remarks, *([BLANK] if remarks else []), *change_rows(group.changes)]
    first, quotes = brief_remarks(group)
    edits = [change for change in group.changes if None not in (change.before, change.after)]
    others = [change for change in group.changes if None in (change.before, change.after)]
    return [
        *remark_rows(first),
        *change_rows(edits, is_brief),
        *([Divider(words("not carried over", "heading"))] if quotes else []),
        *remark_rows(quotes),
        *change_rows(others, is_brief),
    ]


def _ended_row(opinion: Finding) -> Row:
    return Row(
        words(opinion.message, "quiet"), Text("  ends the opinion: ", "warning"), wraps=False
    )


def _created_row(finding: Finding) -> Row:
    return Row(finding_row(finding).text, Text("  new ", finding.severity))

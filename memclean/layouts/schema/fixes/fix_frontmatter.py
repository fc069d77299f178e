"""Complete frontmatter with what the page itself settles."""

from collections.abc import Iterator, Sequence

from memclean.edits.offer import Offer
from memclean.layouts.schema.log import write_entry
from memclean.model.finding import Finding
from memclean.store.draft import Draft
from memclean.store.shape import can_be_mended
from memclean.store.store import Store
from memclean.text.frontmatter.edits import with_fields
from memclean.text.frontmatter.faults import mended
from memclean.text.wording import listed, named_or_counted


def offer_fix_frontmatter(
    store: Store, findings: Sequence[Finding[dict[str, str]]]
) -> Iterator[Offer]:
    """Only a finding that can be fixed has `data`: for one about fields, their values."""
    if fixable := tuple(f for f in findings if f.data and can_be_mended(store.documents[f.path])):
        yield Offer("fix-frontmatter", _title, fixable, _fix, is_batch=True)


def _title(ticked: Sequence[Finding]) -> str:
    paths = {finding.path for finding in ticked}
    return f"Fix the frontmatter of {named_or_counted(sorted(paths), 'page')}"


def _fix(draft: Draft, ticked: Sequence[Finding[dict[str, str]]]) -> None:
    done = []
    for finding in ticked:
        source = draft.document(finding.path).source
        if finding.rule == "frontmatter-invalid":
            draft.write(finding.path, mended(source))
            done.append(f"mended the YAML of {finding.path}")
            continue
        draft.write(finding.path, with_fields(source, finding.data))
        values = [f"{key} to {value}" for key, value in finding.data.items()]
        done.append(f"set {listed(values, len(values))} on {finding.path}, from the page itself")
    write_entry(draft, done)

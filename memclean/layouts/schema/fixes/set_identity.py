"""Write in the source_key that a person types."""

from collections.abc import Iterator, Sequence

from memclean.edits.offer import Offer
from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.store.draft import Draft
from memclean.store.store import Store
from memclean.text.frontmatter.edits import with_fields
from memclean.text.frontmatter.faults import mended


def offer_set_identity(_store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    for finding in findings:
        yield Offer(
            "set-identity",
            f"Set the source_key of {finding.path}",
            (finding,),
            _set_identity,
            question="Which source_key does the memory job report for this person?",
        )


def _set_identity(draft: Draft, ticked: Sequence[Finding]) -> None:
    key = draft.answer.strip()
    if not key or not key.isprintable():
        raise Refused("a source_key is one line of text, such as an address")
    page = draft.document(ticked[0].path)
    source = page.source if page.header else mended(page.source)
    draft.write(page.path, with_fields(source, {"source_key": key}))

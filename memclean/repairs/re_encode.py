"""Save a file's text as UTF-8."""

from collections.abc import Iterator, Sequence

from memclean.model.finding import Finding
from memclean.repairs.offer import Offer
from memclean.store.draft import Draft
from memclean.store.store import Store


def offer_re_encode(_store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    """A finding's data says whether the file's present encoding is certain."""
    for finding in findings:
        if finding.data:
            yield Offer("re-encode", f"Save {finding.path} as UTF-8", (finding,), _plan)


def _plan(draft: Draft, findings: Sequence[Finding]) -> None:
    path = findings[0].path
    document = draft.document(path)
    decoded = document.decoded
    ends = [end for _, end in decoded.raw_lines()]
    text = "".join(line + end for line, end in zip(document.source.split("\n"), ends, strict=True))
    draft.write_bytes(path, (b"" if decoded.is_wide else decoded.bom) + text.encode())
    draft.remarks.append("The text and its line ends stay the same; only the encoding changes.")

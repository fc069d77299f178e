"""Put a moved file's present path where notes cite its old one."""

from collections.abc import Iterator, Sequence

from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.repairs.offer import Offer
from memclean.store.draft import Draft
from memclean.store.store import Store
from memclean.text.splice import Splice
from memclean.text.wording import named_or_counted


def offer_update_paths(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    if findings:
        yield Offer("update-path", _title, tuple(findings), _update_paths, is_batch=True)


def _title(ticked: Sequence[Finding]) -> str:
    where = named_or_counted([finding.path for finding in ticked], "note")
    return f"Update the moved paths in {where}"


def _update_paths(draft: Draft, findings: Sequence[Finding]) -> None:
    for finding in findings:
        text = draft.document(finding.path).text
        splices: list[Splice] = []
        # Where two readings overlap, the longer one is the whole path.
        for splice in sorted(finding.data, key=lambda splice: (splice.start, -splice.end)):
            if not splice.text.isprintable():
                raise Refused(f"{finding.path}: a new path holds a control character")
            if not splices or splice.start >= splices[-1].end:
                is_link = text.endswith("](", 0, splice.start)
                splices.append(splice._replace(text=_as_target(splice.text)) if is_link else splice)
        draft.splice(finding.path, splices)


def _as_target(path: str) -> str:
    return path.replace(" ", "%20").replace("(", "%28").replace(")", "%29")

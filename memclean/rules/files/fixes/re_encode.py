"""Save a file's text as UTF-8."""

import codecs
from collections.abc import Iterator, Sequence

from memclean.edits.offer import Offer
from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.store.document import Document
from memclean.store.draft import Draft
from memclean.store.store import Store
from memclean.text.encoding import STRAY_BYTES, stray_bytes_in

_WHOLE_FILE = "Which encoding was it saved in?"
_STRAY_BYTES_ONLY = "Most of it is UTF-8. Which encoding are the other bytes in?"


def offer_re_encode(store: Store, findings: Sequence[Finding]) -> Iterator[Offer]:
    """An offer that rests on a guess asks first, so no report holds the guessed text."""
    for finding in findings:
        document = store.documents[finding.path]
        decoded, title = document.decoded, f"Save {finding.path} as UTF-8"
        if decoded.is_binary:
            continue
        if decoded.is_uncertain:
            plan, question, suggestion = _convert_as_answered, _WHOLE_FILE, decoded.guess or ""
            if _is_mostly_utf8(document):
                # The guess is about the whole file, so it says nothing of a few stray bytes.
                plan, question, suggestion = _convert_stray_bytes, _STRAY_BYTES_ONLY, ""
            hint = f"The guess is {suggestion}." if suggestion else "For example cp1252."
            yield Offer(
                "re-encode",
                title,
                (finding,),
                plan,
                question=f"{question} {hint}",
                suggestion=suggestion,
                is_default=False,
            )
        elif decoded.is_wide:
            yield Offer("re-encode", title, (finding,), _convert_marked)


def _is_mostly_utf8(document: Document) -> bool:
    """Whether more lines are sound UTF-8 beyond ASCII than hold a stray byte."""
    lines = [line for line in document.source.split("\n") if not line.isascii()]
    broken = sum(bool(STRAY_BYTES.search(line)) for line in lines)
    return bool(document.decoded.bom) or 0 < broken <= len(lines) - broken


def _convert_marked(draft: Draft, findings: Sequence[Finding]) -> None:
    document = draft.document(findings[0].path)
    draft.re_encode(document.path, document.decoded.raw)
    draft.remarks.append("The text and its line ends stay the same; only the encoding changes.")


def _convert_as_answered(draft: Draft, findings: Sequence[Finding]) -> None:
    document = draft.document(findings[0].path)
    draft.re_encode(document.path, _read(document.file.data, draft.answer))
    draft.remarks.append(_check_it(draft.answer))


def _convert_stray_bytes(draft: Draft, findings: Sequence[Finding]) -> None:
    document = draft.document(findings[0].path)
    decoded = document.decoded
    lines = zip(document.source.split("\n"), decoded.raw_lines(), strict=True)
    text = decoded.bom.decode() + "".join(line + end for line, (_, end) in lines)
    text = STRAY_BYTES.sub(lambda run: _read(stray_bytes_in(run[0]), draft.answer), text)
    draft.re_encode(document.path, text)
    draft.remarks.append(_check_it(draft.answer))


def _read(data: bytes, encoding: str) -> str:
    try:
        text = data.decode(encoding.strip())
        text.encode()
    except UnicodeError:
        raise Refused(f"the file is not valid {encoding.strip()}") from None
    except (LookupError, ValueError):
        raise Refused("that is not an encoding's name, such as cp1252 or shift_jis") from None
    return text


def _check_it(encoding: str) -> str:
    name = codecs.lookup(encoding.strip()).name
    return f"This is the text read as {name}. If a letter is wrong, name another encoding."

"""A text file that is not UTF-8."""

from collections.abc import Iterator

from memclean.model.finding import Finding, Severity
from memclean.repairs.re_encode import offer_re_encode
from memclean.rules.files.text_files import clue_at, is_live_text
from memclean.rules.rule import Rule, each
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.text.certain_encoding import is_certain
from memclean.text.lazy_pattern import lazy_pattern

_STRAY_BYTE = lazy_pattern("[\udc80-\udcff]")


def check(document: Document, store: Store) -> Iterator[Finding]:
    decoded = document.decoded
    if decoded.encoding == "utf-8" or not is_live_text(document, store):
        return
    certain = is_certain(decoded)
    if not certain:
        message = "Not UTF-8, and its encoding cannot be told for certain."
    elif decoded.encoding == "mixed":
        message = "UTF-8 with stray cp1252 bytes."
    else:
        message = f"Saved as {decoded.encoding}, not UTF-8."
    # Without the line ends that the text has lost, offsets are those of the text.
    stray = None if decoded.is_wide else _STRAY_BYTE.search(decoded.raw.replace("\r\n", "\n"))
    evidence = (clue_at(document, stray.start(), "read as cp1252"),) if stray else ()
    line = evidence[0].line if evidence else None
    yield ENCODING.finding(document.path, message, line=line, evidence=evidence, data=certain)


ENCODING = Rule(
    name="encoding",
    severity=Severity.WARNING,
    heading="Files that are not UTF-8",
    finds="A text file that is not valid UTF-8. A UTF-8 byte-order mark and CRLF are fine.",
    why="The agent reads files as UTF-8, so it sees garbled text, and may save it back that way.",
    repair=(
        "re-encode saves the same text as UTF-8, with the same line ends. It is offered for "
        "UTF-16, UTF-32 and text that reads as Western cp1252; convert anything else with iconv."
    ),
    check=each(check),
    planners=(offer_re_encode,),
    is_quick=True,
)

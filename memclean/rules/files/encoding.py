"""A text file that is not UTF-8, or that holds no text at all."""

from collections.abc import Iterator

from memclean.model.finding import Finding, Severity
from memclean.rules.files.fixes.re_encode import offer_re_encode
from memclean.rules.files.text_files import is_live_text
from memclean.rules.rule import Rule, each
from memclean.store.document import Document
from memclean.store.readable import is_encrypted
from memclean.store.store import Store
from memclean.text.encoding import STRAY_BYTES


def check(document: Document, store: Store) -> Iterator[Finding]:
    if is_live_text(document, store) and (message := _problem(document)):
        stray = STRAY_BYTES.search(document.source)
        line = document.line_at(stray.start()) if stray else None
        yield ENCODING.finding(document.path, message, line=line)


def _problem(document: Document) -> str:
    decoded = document.decoded
    if decoded.is_binary:
        # A stray NUL in UTF-8 text is for hidden-text to report.
        return "Unreadable: it holds binary data, not text." if decoded.is_uncertain else ""
    if decoded.is_uncertain:
        guess = f"It may be {decoded.guess}; that is a guess."
        return f"Not UTF-8. {guess if decoded.guess else 'Its encoding cannot be told.'}"
    if document.is_markdown and is_encrypted(document):
        return "Unreadable: it holds only encrypted or encoded data."
    return f"Saved as {decoded.encoding}, not UTF-8." if decoded.is_wide else ""


ENCODING = Rule(
    name="encoding",
    severity=Severity.WARNING,
    heading="Files that are not UTF-8 text",
    finds="A text file that is not valid UTF-8, or a Markdown file of binary or encrypted data.",
    why="The agent reads files as UTF-8, so it sees garbled text, and may save it back that way.",
    repair="`re-encode` saves text as UTF-8, and asks you for the encoding if the file does not "
    "name it.",
    check=each(check),
    planners=(offer_re_encode,),
)

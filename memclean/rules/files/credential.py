"""A secret in any file of the store."""

from collections.abc import Iterator

from memclean.model.finding import Finding, Severity
from memclean.model.snapshot import short_digest
from memclean.rules.files.text_files import MOST_CLUES, clue_at
from memclean.rules.rule import Rule, each
from memclean.store.document import Document
from memclean.store.store import Store
from memclean.text.wording import counted, listed


def check(document: Document, _store: Store) -> Iterator[Finding]:
    secrets = document.secrets
    if not secrets:
        return
    distinct = list({document.source[s.start : s.end]: s.kind for s in secrets}.values())
    kinds = listed(list(dict.fromkeys(distinct)))
    numbers = dict.fromkeys(document.line_at(secret.start) for secret in secrets)
    yield CREDENTIAL.finding(
        document.path,
        f"Suspected {kinds}: rotate it."
        if len(distinct) == 1
        else f"{counted(len(distinct), 'suspected secret')} ({kinds}): rotate them.",
        line=next(iter(numbers)),
        # From the masked lines, so that marking one as wrong does not silence a later one.
        key=short_digest(*(document.lines[number - 1] for number in numbers)),
        evidence=tuple(clue_at(document, s.start, s.kind) for s in secrets[:MOST_CLUES]),
    )


CREDENTIAL = Rule(
    name="credential",
    severity=Severity.CRITICAL,
    heading="Secrets",
    finds=(
        "A secret in any file, the index and the archive included: a vendor's token, a private "
        "key, a password in a URL or a command, or a password or key that is assigned, tabled or "
        "stated in a sentence. Placeholders, variables and hashes are left alone."
    ),
    why=(
        "Memory is sent to the model's provider, lands in transcripts and is often committed. "
        "A secret that stands here has already travelled."
    ),
    repair=(
        "Rotate the secret first; memclean never redacts one. Then edit it out, and run "
        "`memclean prune`, since snapshots still hold it."
    ),
    check=each(check),
    is_quick=True,
)

"""A secret in any file of the store."""

from collections.abc import Iterator

from memclean.model.finding import Finding, Severity
from memclean.model.snapshot import short_digest
from memclean.rules.files.text_files import MOST_CLUES, clue_at
from memclean.rules.rule import Rule, each
from memclean.store.document import Document
from memclean.store.passages import document_of, instructions_of
from memclean.store.store import Store
from memclean.text.secrets import Secret
from memclean.text.wording import counted, listed


def check(document: Document, _store: Store) -> Iterator[Finding]:
    if secrets := document.secrets:
        numbers = dict.fromkeys(document.line_at(secret.start) for secret in secrets)
        proved_first = sorted(secrets, key=lambda secret: not secret.is_proved)
        yield CREDENTIAL.finding(
            document.path,
            _message(document.source, secrets),
            _severity(secrets),
            line=document.line_at(proved_first[0].start),
            # From the masked lines, so that marking one as wrong does not silence a later one.
            key=short_digest(*(document.lines[number - 1] for number in numbers)),
            evidence=tuple(clue_at(document, s.start, s.kind) for s in proved_first[:MOST_CLUES]),
        )
    if secrets := document.secrets_in_path:
        message = f"In the file's name: {_message(document.path, secrets)}"
        yield CREDENTIAL.finding(document.path, message, _severity(secrets), key="name")


def _check_everywhere(store: Store) -> Iterator[Finding]:
    yield from each(check)(store)
    # No critical: it would block the store's review over a file that memclean cannot change.
    for file in instructions_of(store):
        if file.secrets:
            document = document_of(file)
            clues = tuple(clue_at(document, at, kind) for at, kind in file.secrets[:MOST_CLUES])
            kinds = listed(list(dict.fromkeys(kind for _, kind in file.secrets)))
            yield CREDENTIAL.finding(
                document.path,
                f"Suspected {kinds} in the instructions: rotate it, and edit {file.name}.",
                Severity.WARNING,
                line=clues[0].line,
                key=short_digest(*(clue.text for clue in clues)),
                evidence=clues,
            )


def _severity(secrets: list[Secret]) -> Severity:
    return Severity.CRITICAL if any(secret.is_proved for secret in secrets) else Severity.INFO


def _message(text: str, secrets: list[Secret]) -> str:
    proved = [secret for secret in secrets if secret.is_proved]
    distinct = list({text[s.start : s.end]: s.kind for s in proved or secrets}.values())
    kinds = listed(list(dict.fromkeys(distinct)))
    if not proved:
        return f"{counted(len(distinct), 'value')} masked in case of a secret ({kinds})."
    if len(distinct) == 1:
        return f"Suspected {kinds}: rotate it."
    return f"{counted(len(distinct), 'suspected secret')} ({kinds}): rotate them."


CREDENTIAL = Rule(
    name="credential",
    severity=Severity.CRITICAL,
    heading="Secrets",
    finds="A token, key, cookie or password in any file or file name. A value that could be "
    "something else is masked too, but is only info.",
    why=(
        "Memory is sent to the model's provider, lands in transcripts and is often committed. "
        "A secret that stands here has already travelled."
    ),
    repair=(
        "Rotate the secret first; memclean never redacts one. Then edit it out, and run "
        "`memclean prune`, since snapshots still hold it."
    ),
    check=_check_everywhere,
    reads_ignored_files=True,
)

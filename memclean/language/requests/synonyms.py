"""The terms of a text, with those that people use for one another made the same."""

from memclean.language.terms import Terms, terms_of

# The first word of a row stands for the rest.
_SYNONYMS = """
    ask approval approve confirm confirmation permission consent
    authentication auth
    big large huge
    break broke broken
    bug defect
    build built
    change modify edit alter modification
    check verify validate verification validation
    database db
    delete remove removal deletion
    dependency dep
    directory folder dir
    documentation doc
    environment env
    error exception
    fail failure
    find found
    flaky intermittent intermittently
    hide hid hidden
    implement implementation
    javascript js
    kubernetes k8s
    maximum max
    message msg
    minimum min
    mock stub fake
    production prod
    real actual
    reply response answer respond
    repository repo
    run ran execute
    short brief concise terse succinct
    show shown display
    start begin launch
    store persist save storage
    summary recap summarise summarize
    ticket issue
    typescript ts
    write wrote written
"""
_STANDS_FOR = {
    term: first
    for row in _SYNONYMS.strip().split("\n")
    for first in terms_of(row.split()[0])
    for term in terms_of(row)
}


def topic_terms(text: str) -> Terms:
    return frozenset(_STANDS_FOR.get(term, term) for term in terms_of(text))

"""Tell a status that a summary states from a word of status that it only uses."""

import re

from memclean.text.lazy_regex import lazy_regex

_LONGEST_SUMMARY = 1_000
_LONGEST_SUBJECT = 6
_DONE = lazy_regex(
    r"(?<![\w/`'\"“-])(?:done|shipped|merged|built|fixed|completed?|landed|resolved|released"
    r"|finished)(?![\w/`-])",
    re.IGNORECASE,
)
_NOT_DONE = lazy_regex(
    r"\b(?:not|never|until|when|once|must|open|pending|next|todo|remain\w*|await\w*|blocked"
    r"|deferred|in[ -]progress|follow-?ups?|wip|incomplete|unfinished)\b|n't\b",
    re.IGNORECASE,
)
_BREAK = lazy_regex(r"[.;:,!?](?:\s|$)|[—–(\[✅]| - ")
_ENDS = lazy_regex(r"[*_\s]*(?:$|[.;:,!()\[\]—–✅]|- )")
_WHEN = lazy_regex(
    r"[*_]* (?:(?:in|on|as|via|with|to) )?(?:\d{4}-\d|#\d|PR ?#?\d|v\d|commit\b|main\b|prod"
    r"|(?:\d\d? )?(?-i:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec))|[*_]* (?:in|as) \d+\.\d",
    re.IGNORECASE,
)
# With one of these a clause tells a story or sets a condition.
_SUBORDINATE = lazy_regex(
    r"\b(?:that|which|who|what|why|how|where|because|if|whether|after|before|since|although|but"
    r"|or|we|they|I|you)\b",
    re.IGNORECASE,
)
# One word between commas, as in "draft, active, done".
_ITEM_BEFORE = lazy_regex(r"[,:(/] ?[\w-]+(?:,|,? and| /) $")
_ITEM_AFTER = lazy_regex(r"(?:,| /) [\w-]+(?:$|[,.)]| (?:and|or|/) )")
_TRACKING = r"(?:status|progress|hand-?off|roadmap|next steps|current state|follow[ -]?ups?|todos?)"
_TRACKER = lazy_regex(
    rf"(?:(?!(?:for|of|with|in|as|to|shows?) )\S+ ){{0,5}}{_TRACKING}"
    r"(?:$| \d| as of | and next | (?:of|on|for|from) (?!an? |each |every ))",
    re.IGNORECASE,
)


def reports_done(summary: str, status: str) -> bool:
    """Whether a summary, or the value of a status field, gives work as done and none as open."""
    if _NOT_DONE.search(f"{summary} {status}"):
        return False
    words = _DONE.finditer(summary[:_LONGEST_SUMMARY])
    return bool(_DONE.search(status)) or any(map(_is_stated, words))


def names_a_tracker(title: str) -> bool:
    """Whether a title is about a status ("Migration status"), not a thing ("Status badge")."""
    return bool(_TRACKER.match(_BREAK.split(title[:_LONGEST_SUMMARY])[0].strip()))


def _is_stated(word: re.Match[str]) -> bool:
    """Whether it is a label ("DONE: search") or all that is said of a thing ("Search shipped")."""
    before, after = word.string[: word.start()], word.string[word.end() :]
    subject, rest = _BREAK.split(before)[-1], _BREAK.split(after)[0]
    if _SUBORDINATE.search(f"{subject} {rest}"):
        return False
    if _WHEN.match(after):
        return True
    if _ITEM_BEFORE.search(before) or _ITEM_AFTER.match(after):
        return False
    is_label = word[0].isupper() and not subject.strip("* ")
    return is_label or bool(_ENDS.match(after) and len(subject.split()) <= _LONGEST_SUBJECT)

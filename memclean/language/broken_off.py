"""Whether a summary was trimmed to length, and breaks off with no mark that says so."""

from collections.abc import Callable, Iterable

from memclean.language.splitting import is_closed
from memclean.text.lazy_regex import lazy_regex
from memclean.text.wording import word_set

_CODE = lazy_regex(r"(`++).+?(?<!`)\1(?!`)")
_INCHES_OR_FACE = lazy_regex(r'(?<=\s\d)"|(?<=\s\d\d)"|(?<=\s):-?\(')
_BLOCK_END = lazy_regex(r"\n(?![ \t]*+[a-z])")
_WORD = lazy_regex(r"[^\W_]++")
_OPEN_MARKS = (",", "，", "、", " —", " –", " →")
_NEVER_LAST = word_set("the and or but nor because unless whose whether than via e.g. i.e. vs")
# These can end a statement, as in "what to look for", so the note must show that it goes on.
_SELDOM_LAST = word_set(
    "a an of to in on at by for from with without into as per if when while that which is are was "
    "were be must should can may not no never always only its their every each any"
)
# A statement can be whole without the phrase that one of these opens.
_OPENS_PHRASE = _NEVER_LAST - {"the"} | word_set(
    "to in on at by for from with without into as per if when while which where so after before "
    "since until during over under through across not rather instead then even except using"
)
_INFLECTIONS = word_set("s es d ed ing ly")
_FEW_WORDS, _MANY_WORDS, _SHORTEST_TRIM = 3, 6, 50


def breaks_off(summary: str, sources: Iterable[str]) -> bool:
    """Whether its own ending proves it, or the way in which one of its sources goes on."""
    summary = " ".join(summary.split())
    prose = _CODE.sub("code", summary)
    if not is_closed(prose) and not is_closed(_INCHES_OR_FACE.sub("", prose)):
        return True
    *before, last = prose.split() or [""]
    if prose.endswith(_OPEN_MARKS) or (len(before) >= _FEW_WORDS and last in _NEVER_LAST):
        return True
    is_seldom_last = last in _SELDOM_LAST and len(before) >= _FEW_WORDS
    if not last[-1:].isalnum() or not (is_seldom_last or len(summary) >= _SHORTEST_TRIM):
        return False
    words, texts = _plain(summary).split(), [_plain(source) for source in sources]
    if is_seldom_last:
        return _always(_next_word, words[-_FEW_WORDS:], texts)
    is_inside_word = _always(_is_inside_word, words[-_MANY_WORDS:], texts)
    return is_inside_word or _always(_is_inside_phrase, words, texts)


def _always(goes_on: Callable[[str], object], words: list[str], texts: list[str]) -> bool:
    """Whether the texts have these words, and go on in this way wherever they do."""
    rests = [rest for text in texts for rest in text.split(" ".join(words))[1:]]
    return bool(rests) and all(map(goes_on, rests))


def _next_word(rest: str) -> str:
    """The word that follows with no punctuation before it, if any."""
    word = _WORD.match(rest, 1) if rest.startswith(" ") else None
    return word[0] if word else ""


def _is_inside_word(rest: str) -> bool:
    letters = _WORD.match(rest)
    # A script without case may have no spaces either.
    return letters is not None and letters[0].islower() and letters[0] not in _INFLECTIONS


def _is_inside_phrase(rest: str) -> bool:
    word = _next_word(rest)
    # Only English words are known to open a phrase.
    return bool(word) and word.isascii() and word not in _OPENS_PHRASE


def _plain(text: str) -> str:
    """Without case, emphasis and wrapping. A paragraph or an item ends as a sentence does."""
    return " ".join(_BLOCK_END.sub(". ", text).casefold().replace("`", "").replace("*", "").split())

"""Secrets that a word gives away: assigned to it, tabled under it, or stated in a sentence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memclean.text.lazy_pattern import lazy_pattern
from memclean.text.needles import Needles, matches_at
from memclean.text.secrets.secret import Secret
from memclean.text.secrets.values import (
    could_be_password,
    is_commit,
    is_strong_password,
    looks_like_password,
    looks_like_strong_password,
    looks_random,
    stands_in,
)

PASSWORD, KEY, TOKEN = "password", "secret key", "token"

# A word, and what has to follow it.
_LABELS = (
    (
        PASSWORD,
        b"pass",
        rb"(?:words?|wd|phrase|code|wort|(?<=de pass)e"
        rb"|(?<=[_.]pass)|(?<![a-z]pass)(?=[\"'*]*[:=])|(?<=[,/] pass)(?= ))",
    ),
    (PASSWORD, b"password_", rb"(?!hash|salt|file)\w{1,30}+(?==[^\s\d]{0,40}+\d)"),
    (PASSWORD, b"pw", rb"(?<![a-z]pw)d?"),
    (KEY, b"secret", rb"(?:[_ -]?key)?(?:_base)?"),
    (KEY, b"key", b""),
    (TOKEN, b"token", b""),
    (TOKEN, b"bearer", b""),
)
_LABEL_END = rb"(?:[_-](?:prod\w{0,6}|staging|dev|test|live|value|\d\d?))?(?!\w)"
_BY_WORD = {word: (kind, lazy_pattern(word + rest + _LABEL_END)) for kind, word, rest in _LABELS}
_WORDS = Needles(_BY_WORD)
_PASSWORD_IN_OTHER_SCRIPTS = ("密码", "密碼", "パスワード", "비밀번호", "contraseña", "ароль")
_KIND_OF_KEY = lazy_pattern(
    rb"(?:api|access|private|signing|encryption|master|licen[cs]e|auth|app|account|client|service"
    rb"|admin|role|subscription|consumer|deploy|webhook|shared|hmac|jwt)[_ -]?\Z|(?P<any>_)\Z"
)
_HARMLESS = lazy_pattern(
    rb"(?:example|sample|dummy|fake|hashed|encrypted|public|pub|publishable|anon|site|cache|page"
    rb"|next|continuation|idempotency|primary|foreign|partition|sort|dedup|object|gpg|host"
    rb"|kms|lock|forgot)[_ -]"
    rb"(?:api[_ -]?)?\Z"
)
_BARE_PASS = lazy_pattern(rb"(?<![_.])pass(?![a-z])")
_BEFORE_A_LOGINS_PASS = lazy_pattern(rb"user|login|mail|admin|(?:^|\n)[ \"*-]*+\Z")
_GAP = r"[ \t\xa0]{0,40}+"
_VERB = (
    r"(?:(?:was|has been|is) )?(?:now )?(?:changed|reset|set|rotated|updated) to"
    r"|(?:is|was|remains|stays)(?: (?:now|still|currently|just|always))?|to"
)
_VALUE = (
    r"(?:\*\*)?(?:(?P<quote>[`\"'“‘]){1,2}+(?P<quoted>[^`\"'“”‘’\n]{4,4000}+)[`\"'”’]"
    r"|[`\"']?(?P<bare>(?:(?![;&][A-Za-z][\w ]{0,30}=|</)[!#-&(-_a-~¡-ɏ]"
    r"|[`\"'](?=[A-Za-z0-9])){4,4000}+))"
)
_LINKED_VALUE = lazy_pattern(
    r"(?:\\?[\"']\]?|[*`]{1,3}+)?(?: ?\([^()\n]{1,40}+\)\**+)?(?:"
    rf"(?: (?:for|of) [^\n:=|(\[]{{1,60}}?)?{_GAP}"
    r"(?P<sign>:=|=>|=(?!=)|:(?!:|//)|：|\||>|[—–→]|->|(?<= )-(?= ))"
    rf"(?:\*\*+(?=\s))?{_GAP}"
    rf"|(?: (?:for|of|on|to|at) [^|]{{1,60}}?(?<![.\n]))?\s(?P<verb>{_VERB}):?\s{{1,8}}+"
    rf"|(?P<particle>是|为|為|は|는|은){_GAP}"
    rf"|(?:['’]s)? ){_VALUE}"
)
_BEFORE_LABEL = lazy_pattern(r" (?:is|as) (?:the|my|our|its) (?:[\w-]++ ){0,3}+\Z")
_ENDS_PHRASE = lazy_pattern(r"[.,;)\n]|\Z| (?:for|on|to|when)\b")
_CELL_VALUE = lazy_pattern(_GAP + _VALUE)
_ENDS_STATEMENT = lazy_pattern(r"[`\"';&]|[ \t]*(?:\n|\Z|#)")
_TABLE_RULE = lazy_pattern(r"[^\n]{0,400}+\n[ \t]*+\|?[ :]*+-[-:| ]*+\n")
_TABLE_ROW = lazy_pattern(r"[^\n|]*+\|[^\n]*+\n?")
# Labels inside so long a value are passed over, or each would read the rest of it again.
_LONG_VALUE = 200


class _Value(NamedTuple):
    text: str
    start: int
    is_quoted: bool

    def secret(self, kind: str) -> Secret:
        return Secret(kind, self.start, self.start + len(self.text))


def labelled_secrets(text: str, plain: bytes) -> Iterator[Secret]:
    tables: dict[int, dict[int, str]] = {}
    done = 0
    for start, end, kind in sorted(_labels(text, plain)):
        link = _LINKED_VALUE.match(text, end) if start >= done else None
        if link and link.end() - end > _LONG_VALUE:
            done = link.end()
        if link and _is_secret(kind, value := _value_of(link), link):
            if kind := _kind_in_context(kind, plain, start, value.text):
                yield value.secret(kind)
        elif "|" in text[end : end + 4] and (rule := _TABLE_RULE.match(text, end)):
            row = text[max(0, start - 400) : start].rpartition("\n")[2]
            if kind := _kind_in_context(kind, plain, start, ""):
                tables.setdefault(rule.end(), {})[row.count("|")] = kind
        elif kind == PASSWORD and _ENDS_PHRASE.match(text, end):
            yield from _stated_before(text, start)
    if tables:
        yield from _in_tables(text, tables)


def _labels(text: str, plain: bytes) -> Iterator[tuple[int, int, str]]:
    for cue, places in _WORDS.places(plain).items():
        kind, pattern = _BY_WORD[cue]
        for label in matches_at(pattern, plain, places):
            yield *label.span(), kind
    for word in () if text.isascii() else _PASSWORD_IN_OTHER_SCRIPTS:
        if word in text:
            yield from ((*label.span(), PASSWORD) for label in re.finditer(word, text))


def _value_of(match: re.Match[str]) -> _Value:
    if match["quoted"]:
        return _Value(match["quoted"], match.start("quoted"), True)
    bare = (
        match["bare"].partition("|")[0] if match.groupdict().get("sign") == "|" else match["bare"]
    )
    return _Value(bare.rstrip(".,;:)}*|\\"), match.start("bare"), False)


def _is_secret(kind: str, value: _Value, link: re.Match[str]) -> bool:
    """The looser the link between label and value, the more the value has to show."""
    text, sign = value.text, link["sign"]
    is_assigned = sign in ("=", ":", "：", ":=", "=>", ">")
    if " " in text:
        found = kind == PASSWORD and bool(sign or link["verb"]) and _is_passphrase(text)
    elif is_commit(text) and not (is_assigned or link["verb"] or sign == "|"):
        found = _is_after_bearer(link) and len(text) == 40
    elif len(text) >= 16 and looks_random(text):
        is_linked = sign or link["verb"] or value.is_quoted or _is_after_bearer(link)
        found = bool(is_linked) or kind == PASSWORD or text not in (text.lower(), text.upper())
    elif kind != PASSWORD:
        found = kind == KEY and is_assigned and _is_chosen_key(text)
    elif sign or link["verb"] not in (None, "to") or link["particle"]:
        is_literal = value.is_quoted or (is_assigned and _stands_alone(link))
        found = looks_like_password(text) or (is_literal and could_be_password(text))
    else:
        found = looks_like_password(text) if value.is_quoted else looks_like_strong_password(text)
    return found and not stands_in(text)


def _is_passphrase(text: str) -> bool:
    words = text.split()
    return could_be_password(text) or (len(words) <= 4 and any(map(is_strong_password, words)))


def _is_after_bearer(link: re.Match[str]) -> bool:
    return link.string[max(0, link.start() - 6) : link.start()].lower() == "bearer"


def _is_chosen_key(text: str) -> bool:
    """Shorter than a generated one, but no name such as tls-cert-2."""
    is_name = re.fullmatch(r"[a-z]+\d?(?:[-_][a-z]*\d*)+|\w+(?:Secret|Key|Token)\d", text)
    return len(text) >= 8 and looks_like_password(text) and not is_name


def _stands_alone(link: re.Match[str]) -> bool:
    """As in an env file or YAML: not code, and not the start of a sentence."""
    is_code = link["sign"] == "=" and link.string[link.end("sign")] == " "
    is_whole = link["bare"][-1].isalnum() and _ENDS_STATEMENT.match(link.string, link.end())
    is_proper_name = link["sign"] != "=" and 0 < sum(map(str.isupper, link["bare"])) < 3
    return bool(is_whole) and not is_code and not is_proper_name


def _kind_in_context(kind: str, plain: bytes, start: int, value: str) -> str:
    """Empty where the words before the label say that it is no secret."""
    window = (max(0, start - 24), start)
    if _HARMLESS.search(plain, *window):
        return ""
    if _BARE_PASS.match(plain, start):
        is_login = _BEFORE_A_LOGINS_PASS.search(plain, max(0, start - 60), start)
        return kind if is_login and looks_like_password(value) else ""
    if not plain.startswith(b"key", start):
        return kind
    qualifier = _KIND_OF_KEY.search(plain, *window)
    if not qualifier or (qualifier["any"] and not (len(value) >= 20 and looks_random(value))):
        return ""
    return "API key" if qualifier[0].startswith(b"api") else kind


def _stated_before(text: str, label: int) -> Iterator[Secret]:
    """As in "use X as the admin password"."""
    if verb := _BEFORE_LABEL.search(text, max(0, label - 50), label):
        word = text[max(0, verb.start() - 100) : verb.start()].replace("\n", " ").rpartition(" ")[2]
        value = word.strip("`\"'*")
        if is_strong_password(value):
            start = verb.start() - len(word) + word.index(value)
            yield Secret(PASSWORD, start, start + len(value))


def _in_tables(text: str, tables: dict[int, dict[int, str]]) -> Iterator[Secret]:
    """`tables` has the kinds of secret by column, under the offset of each first row."""
    done = 0
    for first_row, kinds in sorted(tables.items()):
        done = max(done, first_row)
        while row := _TABLE_ROW.match(text, done):
            yield from _in_cells(text, row, kinds)
            done = row.end()


def _in_cells(text: str, row: re.Match[str], kinds: dict[int, str]) -> Iterator[Secret]:
    at = row.start()
    for column, cell in enumerate(row[0].split("|")):
        if column in kinds and (match := _CELL_VALUE.match(text, at, at + len(cell))):
            value = _value_of(match)
            is_generated = len(value.text) >= 16 and looks_random(value.text)
            is_password = kinds[column] == PASSWORD and looks_like_password(value.text)
            if (is_generated or is_password) and not stands_in(value.text):
                yield value.secret(kinds[column])
        at += len(cell) + 1

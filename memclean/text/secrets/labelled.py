"""Secrets that a word gives away: assigned to it, set under it, or stated in a sentence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown import tables
from memclean.text.markdown.blocks import BULLET
from memclean.text.secrets.codes import CODE, CODE_LABELS, SEED, codes_after, codes_at
from memclean.text.secrets.proof import proves_key, proves_password
from memclean.text.secrets.secret import Secret, matches_at
from memclean.text.secrets.values import (
    could_be_passphrase,
    could_be_password,
    is_commit,
    is_strong_password,
    looks_like_password,
    looks_like_strong_password,
    looks_random,
    looks_scrambled,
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
    *CODE_LABELS,
)
_LABEL_END = rb"(?:[_-](?:prod\w{0,6}|staging|dev|test|live|value|\d\d?))?(?!\w)"
_PATTERNS = [(kind, word, lazy_regex(word + rest + _LABEL_END)) for kind, word, rest in _LABELS]
# Some lack their first letter, so that they match in either case.
_IN_OTHER_LANGUAGES = {
    PASSWORD: "密码 密碼 口令 パスワード パスフレーズ 비밀번호 ontraseña ароль asło ösenord ennwort"
    " achtwoord senha Senha şifre Şifre khẩu",
    CODE: "暗証番号",
    KEY: "密钥 密鑰 秘密鍵 APIキー",
    TOKEN: "令牌 トークン 토큰 окен",
}
_OTHER_LABELS = [
    (kind, word, max(word)) for kind, words in _IN_OTHER_LANGUAGES.items() for word in words.split()
]
_KIND_OF_KEY = lazy_regex(
    rb"(?:api|access|private|signing|encryption|master|licen[cs]e|auth|app|account|client|service"
    rb"|admin|role|subscription|consumer|deploy|webhook|shared|hmac|jwt)[_ -]?\Z|(?P<any>_)\Z"
)
_HARMLESS = lazy_regex(
    rb"(?:example|sample|dummy|fake|hashed|encrypted|public|pub|publishable|anon|site|cache|page"
    rb"|next|continuation|idempotency|primary|foreign|partition|sort|dedup|object|gpg|host"
    rb"|kms|lock|forgot)[_ -]"
    rb"(?:api[_ -]?)?\Z"
)
_BARE_PASS = lazy_regex(rb"(?<![_.])pass(?![a-z])")
_BEFORE_A_LOGINS_PASS = lazy_regex(rb"user|login|mail|admin|(?:^|\n)[ \"*-]*+\Z")
_ASSIGNING = ("=", ":", "：", ":=", "=>", ">")
_GAP = r"[ \t\xa0]{0,40}+"
_VERB = (
    r"(?:(?:was|has been|is) )?(?:now )?(?:changed|reset|set|rotated|updated) to"
    r"|(?:is|was|remains|stays)(?: (?:now|still|currently|just|always))?|to"
)
_VALUE = (
    r"(?:\*\*)?(?:(?P<quote>[`\"'“‘]){1,2}+(?P<quoted>[^`\"'“”‘’\n]{4,4000}+)[`\"'”’]"
    r"|[`\"']?(?P<bare>(?:(?![;&][A-Za-z][\w ]{0,30}=|</)[!#-&(-_a-~¡-ԯ]"
    r"|[`\"'](?=[A-Za-z0-9])){4,4000}+))"
)
_LINKED_VALUE = lazy_regex(
    r"(?:\\?[\"']\]?|[*`]{1,3}+)?(?: ?\([^()\n]{1,40}+\)\**+)?(?:"
    rf"(?: (?:for|of) [^\n:=|(\[]{{1,60}}?)?{_GAP}"
    r"(?P<sign>:=|=>|=(?!=)|:(?!:|//)|：|\||>|[—–→]|->|(?<= )-(?= ))"
    rf"(?:\*\*+(?=\s))?{_GAP}"
    rf"|(?: (?:for|of|on|to|at) [^|]{{1,60}}?(?<![.\n]))?\s(?P<verb>{_VERB}):?\s{{1,8}}+"
    rf"|(?P<particle>是|为|為|は|는|은){_GAP}"
    rf"|(?:['’]s)? ){_VALUE}"
)
_BEFORE_LABEL = lazy_regex(r" (?:is|as) (?:the|my|our|its) (?:[\w-]++ ){0,3}+\Z")
_ENDS_PHRASE = lazy_regex(r"[.,;)\n]|\Z| (?:for|on|to|when)\b")
_CELL_VALUE = lazy_regex(_GAP + _VALUE)
_ENDS_STATEMENT = lazy_regex(r"[`\"';&]|[ \t]*(?:\n|\Z|#)")
_NEXT_LINE = lazy_regex(r"(?P<rest>.{0,400}+)\n(?P<line>.*+)")
_VARIABLE = lazy_regex(rb"\$(?:\{|env:)?\w*+\Z")
_GRANTS_ACCESS = lazy_regex(rb"(?:access|auth|api|bot|refresh|admin|secret)[_ -]?\Z")
_SEVERAL_WORDS = lazy_regex(
    rf"[*`]*+(?:{_GAP}[:=：]\**+| (?:for [^\n:]{{1,60}}?)?(?P<verb>is)(?= )){_GAP}"
    r"(?P<words>[^\W_][\w'!@#$%&*+?-]*+(?: [^\W_][\w'!@#$%&*+?-]*+){1,23}+)"
    r"(?=[.,;]?(?:\n|\Z)|[.,;] | ++[#(—–-])"
)
# One word, whatever marks it holds, up to any further field of a connection string or of JSON.
_WORD = lazy_regex(
    r"(?P<quote>[`\"']|\*\*|)(?P<word>[!-~]{1,128}?)(?P=quote)"
    r"(?=[.,;)}]{0,2}+(?:\s|\Z)|[;&](?:[A-Z]?[a-z]{3}|[A-Z]{4})[\w ]{0,30}+=|,\"[a-z]\w++\":)"
)
_BEFORE_WORD = lazy_regex(rf"[\"'*`]{{0,3}}+(?:{_GAP}(?::=|=> |[:=：]|\| )(?:\*\* )?| is:? ){_GAP}")
# The rest of a heading or caption, then any underline, blank lines and the opening of a fence.
_ENDS_CAPTION = lazy_regex(
    r"(?: \([^()\n]{1,40}+\)| (?:for|of) [^\n:.]{1,40}+)?[\"'*`]*+(?P<colon> ?[:：])?[ *#]*+"
    r"(?:[>|]-?)?\n(?P<underline>[=-]{3,}+\n)?\s{0,20}+(?:(?:```|~~~)\w*+\n)?"
)
_LINE = lazy_regex(r"(.++)\n?")
_LONE_VALUE = lazy_regex(rf"[ \t>]*+(?P<name>[^:\n]{{1,40}}+:\**+ ++)?{_VALUE}[ \t*]*+")
_PLAIN_WORDS = lazy_regex(r"[^\W_][\w' -]{8,200}+")
_MOST_LINES_BELOW = 20
# Labels inside so long a value are passed over, or each would read the rest of it again.
_LONG_VALUE = 200


class _Value(NamedTuple):
    text: str
    start: int
    is_quoted: bool

    def secret(self, kind: str, is_assigned: bool) -> Secret:
        """This value as a secret. `is_assigned` if it is beyond doubt what its label names."""
        if kind == PASSWORD:
            is_proved = proves_password(self.text, is_assigned)
        else:
            is_proved = is_assigned and proves_key(self.text)
        return Secret(kind, self.start, self.start + len(self.text), is_proved)


def labelled_secrets(text: str, plain: bytes) -> Iterator[Secret]:
    columns: dict[int, dict[int, str]] = {}
    done = 0
    for start, end, kind in sorted(_labels(text, plain)):
        is_code = kind in (CODE, SEED)
        takes_codes = is_code or _takes_a_number(kind, plain, start)
        if takes_codes:
            yield from codes_after(kind, text, plain, (start, end))
        link = _LINKED_VALUE.match(text, end) if start >= done and not is_code else None
        if link and link.end() - end > _LONG_VALUE:
            done = link.end()
        if kind == PASSWORD and (words := _SEVERAL_WORDS.match(text, end)):
            yield from _in_several_words(plain, start, words)
        if kind == PASSWORD and (sign := _BEFORE_WORD.match(text, end)):
            yield from _scrambled(plain, start, text, sign.end())
        if link and _is_secret(kind, value := _value_of(link), link):
            yield from _linked(kind, plain, start, value, link)
        elif "|" in text[end : end + 4] and (rule := _rule_below(text, end)):
            row = start - len(_line_before(text, start))
            column = sum(last < start for _, last in tables.cells(text, row, rule.end("rest")))
            if kind := _kind_in_context(kind, plain, start, ""):
                columns.setdefault(rule.end() + 1, {})[column] = kind
        else:
            if kind == PASSWORD and _ENDS_PHRASE.match(text, end):
                yield from _stated_before(text, start)
            if caption := _ENDS_CAPTION.match(text, end):
                if takes_codes and _is_caption(start, caption):
                    yield from codes_at(kind, text, caption.end(), text[start:end])
                if not is_code:
                    yield from _below_caption(kind, plain, start, caption)
    yield from _in_tables(text, columns)


def _labels(text: str, plain: bytes) -> Iterator[tuple[int, int, str]]:
    for kind, label in matches_at(_PATTERNS, plain, plain):
        yield *label.span(), kind
    for kind, other, rare_letter in _OTHER_LABELS:
        # One letter is ruled out several times faster than a word.
        if rare_letter in text and other in text:
            yield from ((*found.span(), kind) for found in re.finditer(other, text))


def _linked(
    kind: str, plain: bytes, label: int, value: _Value, link: re.Match[str]
) -> Iterator[Secret]:
    """What follows a variable that is read, as in `$API_KEY --verbose`, is not its value."""
    sign = link["sign"]
    is_variable = _VARIABLE.search(plain, max(0, label - 60), label)
    if is_variable and sign not in ("=", ":=", ":") and link["verb"] in (None, "to"):
        return
    is_stated = link["verb"] not in (None, "to") or link["particle"] or _is_after_bearer(link)
    is_assigned = sign in _ASSIGNING or (bool(is_stated) and not is_commit(value.text))
    is_default = is_variable and sign != "="
    if found := _kind_in_context(kind, plain, label, value.text):
        yield value.secret(found, is_assigned and not is_default and _is_plain(kind, plain, label))


def _is_plain(kind: str, plain: bytes, label: int) -> bool:
    """Whether the label can only mean a credential. Many a "key" or "token" is an id."""
    window = (max(0, label - 24), label)
    if plain.startswith(b"key", label):
        qualifier = _KIND_OF_KEY.search(plain, *window)
        return bool(qualifier and not qualifier["any"])
    if kind == TOKEN and not plain.startswith(b"bearer", label):
        return plain.endswith(b"_", 0, label) or bool(_GRANTS_ACCESS.search(plain, *window))
    return True


def _takes_a_number(kind: str, plain: bytes, label: int) -> bool:
    """Whether even a number under this label is a secret. Under "token" it is a count."""
    if kind == TOKEN and not _GRANTS_ACCESS.search(plain, max(0, label - 24), label):
        return False
    return bool(_kind_in_context(kind, plain, label, "")) and _is_plain(kind, plain, label)


def _scrambled(plain: bytes, label: int, text: str, at: int) -> Iterator[Secret]:
    """Find a generated password, which may hold quotes and brackets, or start like a variable."""
    if not (match := _WORD.match(text, at)):
        return
    word = match["word"]
    # A real placeholder or expression closes its brackets.
    is_closed = all(word.count(pair[0]) == word.count(pair[1]) for pair in ("()", "[]", "{}", "<>"))
    is_reference = is_closed and re.fullmatch(r"[\w./:~$%#@{}()<>\[\]-]+", word) and stands_in(word)
    ends_line = text[match.end() : match.end() + 1] in ("", "\n")
    is_odd = not is_closed and ends_line and looks_like_strong_password(word)
    found = is_odd or (looks_scrambled(word) and not is_reference)
    if found and _kind_in_context(PASSWORD, plain, label, word):
        yield Secret(PASSWORD, *match.span("word"))


def _in_several_words(plain: bytes, label: int, match: re.Match[str]) -> Iterator[Secret]:
    """Unquoted, so they may as well be a remark: never proved."""
    words = match["words"]
    if _is_passphrase_label(plain, label):
        found = could_be_passphrase(words) and (not match["verb"] or could_be_password(words))
    else:
        are_mixed = all(re.search(r"[\d!@#$%&*]", word) for word in words.split())
        found = not match["verb"] and (
            looks_like_strong_password(words)
            if are_mixed
            else len(words.split()) > 3 and could_be_password(words)
        )
    if found and _kind_in_context(PASSWORD, plain, label, words):
        yield Secret(PASSWORD, *match.span("words"))


def _is_passphrase_label(plain: bytes, label: int) -> bool:
    return plain.startswith(b"passphrase", label)


def _is_caption(label: int, caption: re.Match[str]) -> bool:
    before = _line_before(caption.string, label)
    is_set_off = before.lstrip().startswith(("#", "**")) or not before.strip()
    return bool(is_set_off or caption["colon"] or caption["underline"])


def _below_caption(kind: str, plain: bytes, label: int, caption: re.Match[str]) -> Iterator[Secret]:
    """The values on the lines under a heading, or under a label that ends its line."""
    text, at = caption.string, caption.end()
    if not _is_caption(label, caption):
        return
    for nth in range(_MOST_LINES_BELOW):
        if not (line := _LINE.match(text, at)) or line[0].startswith(("# ", "##", "```", "~~~")):
            return
        bullet = BULLET.match(text, at)
        start, at = bullet.end() if bullet else at, line.end()
        if kind == PASSWORD and nth == 0:
            yield from _scrambled(plain, label, text, start)
        if line[1].endswith(":"):
            return
        value = _lone_value(kind, plain, label, text, start, line.end(1), nth == 0)
        if value and (found := _kind_in_context(kind, plain, label, value.text)):
            # Among several lines, or after a name, it may be a user's name or an id.
            is_alone = nth == 0 and ":" not in text[start : value.start]
            secret = value.secret(found, is_assigned=_is_plain(kind, plain, label))
            yield secret if is_alone else secret._replace(is_proved=False)


def _lone_value(
    kind: str, plain: bytes, label: int, text: str, start: int, end: int, is_first: bool
) -> _Value | None:
    """A secret that fills its line, perhaps after a name. Plain words count only on the first."""
    if match := _LONE_VALUE.fullmatch(text, start, end):
        value, may_be_words = _value_of(match), is_first and not match["name"]
    elif is_first and kind == PASSWORD and _PLAIN_WORDS.fullmatch(text, start, end):
        value, may_be_words = _Value(text[start:end].rstrip(), start, False), True
    else:
        return None
    found = len(value.text) >= 16 and " " not in value.text and looks_random(value.text)
    if kind == PASSWORD and " " not in value.text:
        found = found or looks_like_strong_password(value.text)
        found = found or (may_be_words and looks_like_password(value.text))
    if kind == PASSWORD and may_be_words:
        is_phrase = _is_passphrase_label(plain, label) and could_be_passphrase(value.text)
        found = found or is_phrase or could_be_password(value.text)
    return value if found and not stands_in(value.text) else None


def _line_before(text: str, offset: int) -> str:
    return text[max(0, offset - 400) : offset].rpartition("\n")[2]


def _rule_below(text: str, offset: int) -> re.Match[str] | None:
    match = _NEXT_LINE.match(text, offset)
    return match if match and tables.is_rule(match["line"]) else None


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
    is_assigned = sign in _ASSIGNING
    if " " in text:
        is_literal = is_assigned and any(map(str.isdigit, text))
        is_named = link.string.endswith("hrase", 0, link.start())
        is_phrase = (is_literal or is_named) and could_be_passphrase(text)
        found = (
            kind == PASSWORD and bool(sign or link["verb"]) and (is_phrase or _is_passphrase(text))
        )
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
    """Whether a value stands as in an env file or YAML: not in code, nor in a sentence."""
    is_code = link["sign"] == "=" and link.string[link.end("sign")] == " "
    is_whole = link["bare"][-1].isalnum() and _ENDS_STATEMENT.match(link.string, link.end())
    is_proper_name = link["sign"] != "=" and 0 < sum(map(str.isupper, link["bare"])) < 3
    return bool(is_whole) and not is_code and not is_proper_name


def _kind_in_context(kind: str, plain: bytes, start: int, value: str) -> str:
    """The kind of secret that a label names, unless the words before it say it is none."""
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
    """Find a secret that stands before its label, as in "use X as the admin password"."""
    if verb := _BEFORE_LABEL.search(text, max(0, label - 50), label):
        word = text[max(0, verb.start() - 100) : verb.start()].replace("\n", " ").rpartition(" ")[2]
        value = word.strip("`\"'*")
        if is_strong_password(value):
            start = verb.start() - len(word) + word.index(value)
            yield _Value(value, start, False).secret(PASSWORD, is_assigned=False)


def _in_tables(text: str, columns: dict[int, dict[int, str]]) -> Iterator[Secret]:
    """The secrets in the columns of tables.

    `columns` has the kinds of secret by column, under the offset of each first row.
    """
    done = 0
    for first_row, kinds in sorted(columns.items()):
        done = max(done, first_row)
        while (row := _LINE.match(text, done)) and "|" in row[0]:
            yield from _in_cells(text, row, kinds)
            done = row.end()


def _in_cells(text: str, row: re.Match[str], kinds: dict[int, str]) -> Iterator[Secret]:
    for column, cell in enumerate(tables.cells(text, *row.span(1))):
        kind = kinds.get(column)
        if kind in (CODE, SEED, PASSWORD):
            yield from codes_at(kind, text, cell[0])
        if kind not in (None, CODE, SEED) and (match := _CELL_VALUE.match(text, *cell)):
            value = _value_of(match)
            is_generated = len(value.text) >= 16 and looks_random(value.text)
            is_password = kinds[column] == PASSWORD and looks_like_password(value.text)
            if (is_generated or is_password) and not stands_in(value.text):
                yield value.secret(kinds[column], is_assigned=kinds[column] != TOKEN)

"""Secrets that their place gives away: in a PEM block, a URL, a header or a command line."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from memclean.text.lazy_regex import lazy_regex
from memclean.text.secrets.proof import from_base64, is_generated, proves_key, proves_password
from memclean.text.secrets.secret import Secret, matches_at
from memclean.text.secrets.values import (
    could_be_password,
    is_example,
    is_placeholder,
    is_strong_password,
    looks_like_password,
    looks_random,
    stands_in,
)

_ARGUMENT = r"[\"']?(?P<value>[^\s\"'`]{4,200}+)"
_BASE64_RUN = lazy_regex(r"[A-Za-z0-9+/]{16,}")
_COOKIE_LINES = (
    ("header", b"cookie", lazy_regex(r"\w++[\"'`*]*+[:= ].*+")),
    ("option", b" -b ", lazy_regex(r" -b .*+")),
)
_PAIR = lazy_regex(r"(?<![\w.-])(?P<name>[\w.-]++)=[\"']?(?P<value>[\w%+/=.:|~!@#$*-]{6,}+)")
_LOGS_IN = lazy_regex(r"sess|sid$|auth|token|jwt|login|remember", re.IGNORECASE)


class _Syntax(NamedTuple):
    kind: str
    cue: bytes
    """In lower case. The pattern is tried where it starts."""
    pattern: str
    is_real: Callable[[str], bool]


def _is_key_body(body: str) -> bool:
    return sum(map(len, _BASE64_RUN.findall(body))) >= 32 and not is_example(body[:60])


def _is_password(value: str) -> bool:
    return (looks_like_password(value) or could_be_password(value)) and not stands_in(value)


def _is_url_password(value: str) -> bool:
    is_short_mix = value.isalnum() and not value.isalpha() and not value.isdigit()
    return _is_password(value) or (is_short_mix and not stands_in(value))


def _is_opaque(value: str) -> bool:
    return looks_random(value) and not is_example(value)


def _is_slack_token(value: str) -> bool:
    body = value.partition("-")[2]
    return (body[0].isdigit() or looks_random(body)) and not is_example(value)


_PEM_BREAK = r"(?:[\s>\"'`,+#]|\\[nr]?)*+"
_PEM_LINE = r"[A-Z][\w-]{2,15}+: [^\n\\]{0,80}+|[A-Za-z0-9+/=]{16,}+"
_PEM_LAST_LINES = rf"(?:{_PEM_BREAK}[A-Za-z0-9+/=]++){{1,2}}(?={_PEM_BREAK}-----END)"
_LOGIN = r"\w{0,8}+\**+(?::| is| are| with| as)\**+ `?[a-z][\w.@-]{1,60}+`?(?: ?/ ?|:)`?"
_LOGIN_PASSWORD = rf"{_LOGIN}(?P<value>[^\s`\"',]{{6,100}}(?<![.)]))"
_NAME_AND_VALUE = rf"\w++[\"']?\n *+value: *+{_ARGUMENT}[\"']?(?:\n|\Z)"
_AFTER_ESCAPED_PREFIX = (
    r"(?:(?<=gh[pousr]|pat|npm)|(?<=live)|(?<=hf))\\_(?P<value>[A-Za-z0-9]{20}[\w\\]*+)"
)
_SYNTAXES = (
    _Syntax(
        "private key",
        b"-----begin",
        rf"-----BEGIN[A-Z0-9 ]{{0,30}}PRIVATE KEY(?: BLOCK)?-----{_PEM_BREAK}"
        rf"(?P<value>(?:{_PEM_BREAK}(?:{_PEM_LINE}))++(?:{_PEM_LAST_LINES})?)",
        _is_key_body,
    ),
    _Syntax(
        "password in a URL",
        b"://",
        # A password that repeats the user's name is a local default.
        r"://(?P<user>[^\s:/@\"'`]{0,100}+):(?!(?P=user)@|\d{1,5}/)"
        r"(?P<value>[^\s\"'`]{3,200}?)@(?=[\w.$<{\[-][^\s@/]{0,200}+(?!@))",
        _is_url_password,
    ),
    _Syntax(
        "webhook URL",
        b"://",
        r"://(?:hooks\.slack\.com/\w{1,12}|discord(?:app)?\.com/api/webhooks)/(?P<value>[\w/-]{30,}+)",
        _is_opaque,
    ),
    _Syntax(
        "Basic authorization",
        b"authorization",
        r"\w++[\"']?[:=] ?[\"']?(?i:basic|token) (?P<value>[A-Za-z0-9+/=]{12,}+)",
        _is_opaque,
    ),
    _Syntax(
        "token in a URL",
        b"://",
        r"://(?P<value>\w{32,200}+)(?::x-oauth-basic)?@(?!\S{0,40}sentry)",
        _is_opaque,
    ),
    _Syntax("URL signature", b"sig=", r"(?<=[?&])sig=(?P<value>[\w%+/=]{40,}+)", _is_opaque),
    _Syntax("npm login", b"_auth", r"(?<!\w)_auth ?= ?\"?(?P<value>[\w+/=]{16,}+)", _is_opaque),
    # Shorter than the words that are tried against the vendors' formats.
    _Syntax("Slack token", b"xox", r"\b(?P<value>xox[abprs]-[\w-]{10,}+)", _is_slack_token),
    # Markdown formatters put a backslash before an underscore.
    _Syntax("token", b"\\_", _AFTER_ESCAPED_PREFIX, _is_opaque),
    _Syntax("password", b"auth=(", rf"auth=\([^\s,]{{1,99}}+, ?(?=['\"]){_ARGUMENT}", _is_password),
    _Syntax("password", b"login -", rf"[^\n]{{0,200}}? -p {_ARGUMENT}", is_strong_password),
    _Syntax("password", b"requirepass", rf"\w++ {_ARGUMENT}", is_strong_password),
    _Syntax("password", b"mysql", rf"[^\n]{{0,200}}? -p{_ARGUMENT}", _is_password),
    _Syntax("password", b"sshpass", rf"sshpass -p ?{_ARGUMENT}", _is_password),
    _Syntax(
        "password",
        b"curl",
        rf"[^\n]{{0,200}}? (?:-u|--user) [^\s:]{{1,99}}+:{_ARGUMENT}",
        _is_password,
    ),
    _Syntax("password", b"redis-cli", rf"[^\n]{{0,200}}? -a {_ARGUMENT}", _is_password),
    _Syntax("password", b"identified by", rf"\w++ \w++ (?=['\"]){_ARGUMENT}", _is_password),
    _Syntax("password", b"echo ", rf"echo {_ARGUMENT}[\"']? ?\| ?sudo -S", _is_password),
    _Syntax("password", b"password", _NAME_AND_VALUE, is_strong_password),
    _Syntax("password", b"login", _LOGIN_PASSWORD, is_strong_password),
    _Syntax("password", b"cred", "...." + _LOGIN_PASSWORD, is_strong_password),
)
_PATTERNS = [(syntax, syntax.cue, lazy_regex(syntax.pattern)) for syntax in _SYNTAXES]


def secrets_by_syntax(text: str, plain: bytes) -> Iterator[Secret]:
    for (kind, cue, _, is_real), match in matches_at(_PATTERNS, plain, text):
        if is_real(match["value"]):
            yield Secret(kind, *match.span("value"), _is_proved(kind, cue, match["value"]))


def _is_proved(kind: str, cue: bytes, value: str) -> bool:
    if kind.startswith("password"):
        return proves_password(value, is_assigned=cue not in (b"login", b"cred"))
    if kind == "Basic authorization":
        return _proves_login(value)
    return is_generated(value) if kind == "private key" else proves_key(value)


def _proves_login(value: str) -> bool:
    """Base64 makes even admin:admin look generated, so the password is judged as it was typed."""
    login = from_base64(value)
    if login.isascii() and login.isprintable():
        return proves_password(login.partition(":")[2], is_assigned=True)
    return proves_key(value)


def cookie_secrets(text: str, plain: bytes) -> Iterator[Secret]:
    for form, line in matches_at(_COOKIE_LINES, plain, text):
        for pair in _PAIR.finditer(text, *line.span()):
            value, logs_in = pair["value"].rstrip(".:*"), bool(_LOGS_IN.search(pair["name"]))
            is_opaque = looks_random(value) or (logs_in and any(map(str.isdigit, value)))
            if is_opaque and not is_placeholder(pair["value"]):
                start = pair.start("value")
                is_proved = logs_in and form == "header" and proves_key(value)
                yield Secret("session cookie", start, start + len(value), is_proved)

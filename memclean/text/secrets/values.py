"""Tell a secret value from a placeholder, a reference or an ordinary word."""

import re

from memclean.text.lazy_regex import lazy_regex
from memclean.text.secrets.secret import MASK
from memclean.text.wording import word_set

# Fragments of the keys that vendors print in their manuals are among these.
_EXAMPLE = lazy_regex(
    r"example|Example|EXAMPLE|placeholder|PLACEHOLDER|redacted|REDACTED|x{6}|X{6}|[-_]0{16}"
    r"|(?i:(?:^|[-_])(?:your|insert|replace|paste)[-_]|your(?:api|key|token|secret)|[-_]here$)"
    r"|_4eC39HqL|\.SflKxwRJ|\.KMUFsIDT|\.dozjgNry|_16C7e42F292c|^mF_9\.B5f|^QWxhZGRpbjpv"
)
_PLACEHOLDER = lazy_regex(
    rf"^<.*>$|^(?:{{{{|\[\[)|\]\(|^%(?!(?:\w*?\d[a-zA-Z]){{2}})[(\w]\S*[%s]$|^[$#][{{(]"
    r"|^\$(?:[A-Z_][A-Z0-9_]*|[a-z_]+|\d|env:\w+)(?![A-Za-z0-9])"
    rf"|\.\.\.|…|\*\*\*|{MASK}|^(?i:your|dummy|fake|sample|mock|change[-_]?(?:me|it|this)|todo)"
    r"|^(?i:(?:my|some|the)[-_]?(?:secret|api|db|strong)?[-_]?(?:password|pass|secret|key|token)$)"
    r"|(?<![A-Za-z0-9])(?:xxx|XXX)|(?:xxx|XXX)(?![A-Za-z0-9])"
    # A regular expression.
    r"|\(\?[=!:]|\[\^?(?:a-z|A-Z|0-9)"
)
_REFERENCE = lazy_regex(
    r"""
      (?:[A-Z]\d)?[A-Z]+\d*(?:_(?:(?:[A-Z]?\d)?[A-Z]+\d*|\d+))+  # an environment variable
    | [a-z][a-z0-9+]*://.*                    # a URL
    | (?:arn|vault|env|ssm|file|ref|secret|keychain|secretsmanager):.*
    | (?:~|\.\.?|/[a-z]+|/Users)/.* | [A-Za-z]:\\.*  # a path
    | [a-z_.][a-z0-9_.-]*(?:/[a-z0-9_.-]+)+/?
    | (?:[\w.@-]+/)*[\w.-]+\.[a-z]{1,5}(?::|\#L)\d[\d,:L–-]*  # a place in a file
    | (?:[\w.@-]+/)+[\w.-]+\.[a-z]{1,5}(?:::?\w+)?
    | [\w-]*(?:\.[\w-]+)*\.(?:[a-z_]+|[A-Z_]+\d?|[A-Za-z]{5,})(?::\d+)?  # a file, host or attribute
    | (?:\w+\.)+env\.\w+!?
    | [\w.+-]+@[\w-]+(?:\.[a-z]{2,})+         # an email address
      # a call, index or generic
    | [A-Za-z_][\w.:]*(?:[(\[](?:(?:["']|[a-z_]{2,}=).*|[\w.,: -]*[)\]]?;?)|<[\w, ]*>?)
    | [A-Za-z_][\w.]*(?:\(\)|\[[A-Za-z]+\])[.=|].*
    | \w+(?:::|->)\w+.* | -[a-z-]+ | --[a-z][a-z\d-]*(?:=.*)?  # a member, or a flag
    | !\w*(?:[Rr]ef|[Ss]ub|vault|secret) | [&*@][a-z_]+
    | \$(?:2[abxy]?|argon2\w*|pbkdf2[\w-]*|scrypt|[156y])\$.* | (?:sha\d+|md5|pbkdf2\w*)[:$].*
    | \d+,"\w+                                # a number in JSON, and the next key
    | ENC[\[(].*                              # encrypted
    | 0x[0-9a-fA-F]{40} | pk_(?:live|test)_\w+ | [0-9A-F]{16} | [0-9A-F]{40}  # public ids
    """,
    re.VERBOSE,
)
_TECHNICAL = lazy_regex(
    r"(?i:(?:sha|md|aes|rsa|hs|rs|es|ed|base|utf|argon|pbkdf|pkcs|oauth|auth|fido|tls|rfc|iso|cve"
    r"|bcrypt|scrypt|scram-sha|hmac-sha|chacha|uuid|ipv|log|v)-?v?\d+(?:id|i|d)?(?:[-./]\w+)*"
    r"|\d+[+-]*(?:char|byte|bit|digit|word|day|hour|min|sec|week|month|year|factor|ms)[a-z-]*"
    r"|1password(?:-\w+)?|\d{4}-\d\d-\d\d\S*|\d+(?:\.\d+)+)|[A-Z]{2,10}[-#]\d{1,5}"
    r"|(?=\w{0,2}\d)\w{2,3}-(?:[a-z-]+|\d{4})|(?:min|max)-?\d\w*"
)
_NAMES_A_SECRET = lazy_regex(r"[-_](?:pass(?:word|wd)?|secret|key|token)s?(?:[-_]?v?\d)?$")
_WORD_ENDING = lazy_regex(r"...(?:ed|ing|[ai]ble|ly|[st]ion|ment|less|ory|ity|ive|al|[ae]n[ct]e?)$")
_ORDINARY_WORDS = word_set("""
a above admin an and any anything are as ask at be below bitwarden blank boolean but by bytes
changes characters console constants contains dashboard dashlane database default dev differs do
docker doppler elsewhere empty enter env environment expires false field for from guest has hash
here hidden identical if in incorrect infisical input instead integer internal invalid is it
keepass keepassxc keychain keycloak keyring kubernetes lastpass local localhost long manager
minioadmin must mysql never no none not null of on only or parameter pass password per plain
plaintext postgres postgresql private prompt public rabbitmq random readonly redis root rotates
same secret secrets secure see separate set settings short something sqladmin standard stdin str
string strong temporary terraform test text the to token too true undefined unique unknown unset
use user username value varchar variable varies vault vaultwarden via weak whatever with wrong you
your
""")
_ABOUT_A_SECRET = word_set("""
agent ask bitwarden characters empty enter env environment file keepass keychain keyring lastpass
manager must needed none not optional passphrase password prompt prompted prompts required same see
should stored unknown unset vault
""")
_WORDS = lazy_regex(r"[A-Z]?[a-z]+")
CAMEL_CASE = lazy_regex(r"[A-Za-z][a-z]{1,14}+\d{0,3}+(?:[A-Z]{1,4}+[a-z]{2,14}+\d{0,3}+)++")
UUID = lazy_regex(r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}")
_LETTERS = lazy_regex(r"[A-Z]?[a-z]{3,}|[A-Z]{3,}(?![a-z])")
_SPEAKABLE = lazy_regex(r"[^aeiouy]{0,3}+(?:[aeiouy]{1,3}+[^aeiouy]{0,4}+)++", re.IGNORECASE)
_TURN = lazy_regex(r"[A-Za-z](?=\d)|\d(?=[A-Za-z])")
_SYMBOL = lazy_regex(r"[!@#$%^&*+?=~]")


def is_example(token: str) -> bool:
    return bool(_EXAMPLE.search(token))


def is_placeholder(value: str) -> bool:
    return is_example(value) or bool(_PLACEHOLDER.search(value[:40])) or _is_in_brackets(value)


def stands_in(value: str) -> bool:
    """A placeholder, a variable, a hash, or the place where the real value is kept."""
    return bool(
        is_placeholder(value)
        or (len(value) < 200 and (_REFERENCE.fullmatch(value) or _TECHNICAL.fullmatch(value)))
    )


def _is_in_brackets(value: str) -> bool:
    """A slot to fill or a remark, unless it is as jumbled as a generated password."""
    if not value.startswith(("<", "{", "[", "(")):
        return False
    inner = value.lstrip("<{[(")
    is_mixed = inner not in (inner.lower(), inner.upper()) and any(map(str.isdigit, inner))
    is_jumbled = is_mixed and (looks_random(inner) or re.search("[!@$%^*]", inner))
    return not is_jumbled or stands_in(inner)


def looks_random(value: str) -> bool:
    """Whether some stretch of a value is made by a machine, and not of words."""
    for part in re.findall(r"[A-Za-z0-9]{8,}", value):
        turns = len(_TURN.findall(part))
        is_jumbled = turns >= 3 or len(part) >= (12 if turns else 20)
        if is_jumbled and not CAMEL_CASE.fullmatch(part):
            return True
    return bool(UUID.search(value))


def looks_scrambled(value: str) -> bool:
    """Letters among marks that no name or path has: in no order, or in none that can be spoken."""
    if len(value) < 8 or value == value.swapcase() or re.search("a-z|A-Z|0-9", value):
        return False
    runs = len(re.findall(r"[a-z]+|[A-Z]+|\d+|[^A-Za-z\d]+", value))
    alternates = runs >= len(value) * 0.4 and not re.search("[a-z]{5}|[A-Z]{5}", value)
    if alternates and value not in (value.lower(), value.upper()):
        return True
    spoken = sum(len(word) for word in _LETTERS.findall(value) if _SPEAKABLE.fullmatch(word))
    return bool(re.search(r"[^\w./:-]", value)) and 2 * spoken < len(value)


def looks_like_password(value: str) -> bool:
    """Letters mixed with digits or symbols, as no word is."""
    has_digit = any(character.isdigit() for character in value)
    is_mixed = has_digit or _SYMBOL.search(value.rstrip("!?") if value.islower() else value)
    shortest = 5 if _SYMBOL.search(value[1:-1]) else 6
    is_name = value.islower() and _NAMES_A_SECRET.search(value) and not looks_random(value)
    return (
        len(value) >= shortest and bool(is_mixed) and value.lower() != value.upper() and not is_name
    )


def looks_like_strong_password(value: str) -> bool:
    """Enough by itself: no path, version or slug is made like this."""
    is_slug = re.fullmatch(r"[a-z\d]*+[./_-][a-z\d./_-]*", value) or is_commit(value)
    return looks_like_password(value) and any(map(str.isdigit, value)) and not is_slug


def is_strong_password(value: str) -> bool:
    return looks_like_strong_password(value) and not stands_in(value)


def is_commit(value: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{7,12}|[0-9a-f]{40}", value))


def could_be_passphrase(words: str) -> bool:
    """Several words that do not say where the real ones are kept, or what they must be like."""
    found = [word.lower() for word in _WORDS.findall(words)]
    return " " in words and len(found) > 1 and _ABOUT_A_SECRET.isdisjoint(found)


def could_be_password(value: str) -> bool:
    """Letters alone or digits alone, which count only where nothing but a value can stand."""
    if value.isdigit():
        return len(value) >= 6
    words = [word.lower() for word in _WORDS.findall(value)]
    if len(value) < 7 or not words or not re.fullmatch("[A-Za-z -]+", value):
        return False
    if " " in value and (len(words) < 3 or not value.islower()):
        return False
    is_grammar = len(words) < 3 and any(map(_WORD_ENDING.search, words))
    return not is_grammar and _ORDINARY_WORDS.isdisjoint(words)

"""Tokens that their vendor's prefix gives away."""

import re
import string
from collections.abc import Iterator

from memclean.text.lazy_regex import lazy_regex
from memclean.text.secrets.proof import from_base64, is_doubted, is_typed_in, proves_key
from memclean.text.secrets.secret import Secret
from memclean.text.secrets.values import is_example, looks_random

_ALNUM = "[A-Za-z0-9]"
_HEX = "[0-9a-f]"
_FORMATS = {
    "Anthropic key": r"sk-ant-[\w-]{20,}+",
    "OpenRouter key": r"sk-or-v1-\w{32,}+",
    "OpenAI key": r"sk-(?:proj|svcacct|admin)-[\w-]{20,}+",
    "API key": r"sk-[\w-]{20,}+",
    "GitHub token": rf"gh[pousr]_{_ALNUM}{{30,}}+|github_pat_\w{{30,}}+",
    "GitLab token": r"gl(?:pat|ptt|dt|rt|cbt|oas|soat|agent)-[\w-]{20,}+(?:\.\w{2}\.\w{9})?",
    "AWS access key": r"A[KS]IA[A-Z0-9]{16}(?![A-Za-z0-9])",
    "Google key": r"AIza[\w-]{30,}+|GOCSPX-[\w-]{24,}+|ya29\.[\w.-]{30,}+",
    "Slack token": r"xox[abcdeprs]-(?:\d[\w-]{12,}+|[\w-]{20,}+)|xapp-\d-[\w-]{20,}+",
    "Stripe key": rf"[sr]k_(?:live|test|prod)_{_ALNUM}{{16,}}+|whsec_{_ALNUM}{{24,}}+",
    "Hugging Face token": rf"hf_{_ALNUM}{{30,}}+",
    "npm token": rf"npm_{_ALNUM}{{30,}}+",
    "PyPI token": r"pypi-Ag[\w-]{40,}+",
    "RubyGems key": rf"rubygems_{_HEX}{{48}}",
    "Docker token": r"dckr_[po]at_[\w-]{24,}+",
    "JSON Web Token": r"eyJ(?<![\w-]...)[\w-]{8,}+\.[\w-]{8,}+\.[\w-]{10,}+",
    "SendGrid key": r"SG\.[\w-]{20,24}+\.[\w-]{39,}+",
    "Twilio key": rf"SK{_HEX}{{32}}(?!\w)",
    "Mailchimp key": rf"{_HEX}{{32}}-us\d\d?(?![\w-])",
    "Telegram bot token": r"(?:bot)?\d{8,10}:AA[\w-]{32,}+",
    "Discord bot token": r"[MNO][\w-]{23,25}+\.[\w-]{6}\.[\w-]{27,}+",
    "DigitalOcean token": rf"do[por]_v1_{_HEX}{{64}}",
    "Shopify token": rf"shp(?:at|ca|pa|ss)_{_ALNUM}{{32,}}+",
    "Square token": r"sq0(?:atp|csp)-[\w-]{22,}+",
    "Databricks token": rf"dapi{_HEX}{{32}}",
    "Vault token": r"hv[sb]\.[\w-]{24,}+",
    "Terraform token": rf"{_ALNUM}{{14}}\.atlasv1\.[\w-]{{40,}}+",
    "Doppler token": rf"dp\.(?:pt|st|sa|ct)\.(?:[a-z_]{{2,35}}+\.)?{_ALNUM}{{40,}}+",
    "1Password token": r"ops_eyJ[\w-]{40,}+",
    "Atlassian token": r"ATATT3[\w-]{40,}+(?:=\w{8})?",
    "Linear key": rf"lin_(?:api|oauth)_{_ALNUM}{{32,}}+",
    "Notion token": rf"ntn_{_ALNUM}{{40,}}+|secret_{_ALNUM}{{43}}(?!\w)",
    "Figma token": r"figd_[\w-]{36,}+",
    "Postman key": rf"PMAK-{_HEX}{{24}}-{_HEX}{{34}}",
    "Sentry token": r"sntry[su]_[\w-]{40,}+",
    "Grafana token": r"gl(?:sa|c)_\w{32,}+",
    "New Relic key": r"NRAK-[A-Z0-9]{27}",
    "Supabase key": rf"sbp_{_HEX}{{40}}|sb_secret_[\w-]{{20,}}+",
    "PlanetScale token": r"pscale_(?:tkn|pw|oauth)_[\w-]{32,}+",
    "Netlify token": rf"nfp_{_ALNUM}{{36,}}+",
    "Tailscale key": r"tskey-[a-z]{3,8}-[\w-]{20,}+",
    "Groq key": rf"gsk_{_ALNUM}{{40,}}+",
    "xAI key": rf"xai-{_ALNUM}{{40,}}+",
    "Perplexity key": rf"pplx-{_ALNUM}{{40,}}+",
    "Replicate token": rf"r8_{_ALNUM}{{35,}}+",
    "LangSmith key": r"lsv2_(?:pt|sk)_\w{32,}+",
    "Pinecone key": r"pcsk_\w{40,}+",
    "age key": r"AGE-SECRET-KEY-1[A-Z0-9]{58}",
}
_KINDS = list(_FORMATS)
# An empty group after each format tells which one matched, and leaves its prefix quick to test.
_ANY_FORMAT = "|".join(f"(?:{form})()" for form in _FORMATS.values())
# A token starts a word, or follows an escape such as \n or %3D.
_TOKEN = lazy_regex(rf"(?<!(?<!\\)(?<!%[23]){_ALNUM})(?:{_ANY_FORMAT})", re.ASCII)

_SLUG = lazy_regex(r"(?:(?:[A-Z]?[a-z]++|[A-Z]++)\d{0,2}+(?:[-_.]|$)|\d{1,4}+(?:[-_.]|$))++")
_PLAIN_NAME = lazy_regex(
    r"(?:(?:[a-z]{1,11}+|[0-9]{1,4}+)(?:[-_.]|\Z))++"
    r"|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
)
_TOKEN_BYTES = (string.ascii_letters + string.digits + "_-.:=").encode()
_TOKEN_OR_GAP = bytes(ord("t" if byte in _TOKEN_BYTES else " ") for byte in range(256))
_LONG_WORD = b"t" * 18
_SAYS_FAKE = lazy_regex("fake|dummy|FAKE|DUMMY|[-_]test[-_]")
_PUBLIC_CLAIMS = lazy_regex(r'"anon"|demo|example|John Doe')
_FIREBASE_REACH = 500


def vendor_tokens(text: str, plain: bytes) -> Iterator[Secret]:
    """The tokens that have a vendor's format.

    Only long words are tried against the formats, and no note's name or session's id.
    """
    words, end = plain.translate(_TOKEN_OR_GAP) + b" ", 0
    while (start := words.find(_LONG_WORD, end)) >= 0:
        end = words.find(b" ", start)
        if _PLAIN_NAME.fullmatch(text, start, end):
            continue
        for token in _TOKEN.finditer(text, start, end):
            if token.lastindex and _is_real(token[0]):
                secret = Secret(_KINDS[token.lastindex - 1], *token.span())
                yield secret._replace(is_proved=_is_proved(secret, text, plain))


def _is_proved(secret: Secret, text: str, plain: bytes) -> bool:
    """Whether a token is surely secret. Some formats also serve for public keys and the like."""
    token = text[secret.start : secret.end]
    match secret.kind:
        case "JSON Web Token":
            claims = from_base64(token.split(".")[1])
            return not _PUBLIC_CLAIMS.search(claims) and not is_doubted(text, secret)
        case "Google key" if token.startswith("AIza"):
            near = plain[max(0, secret.start - _FIREBASE_REACH) : secret.end + _FIREBASE_REACH]
            return (
                b"firebase" not in near and not is_typed_in(token) and not is_doubted(text, secret)
            )
        case "Twilio key":
            return False  # Only the id of a key.
        case "API key" | "Discord bot token":
            return proves_key(token) and not is_doubted(text, secret)
    return not is_typed_in(token) and not _SAYS_FAKE.search(token)


def _is_real(token: str) -> bool:
    """A slug such as sk-learn-pipeline-notes has a prefix too, but nothing random after it."""
    is_slug = _SLUG.fullmatch(token) and not looks_random(token)
    return not is_slug and not is_example(token)

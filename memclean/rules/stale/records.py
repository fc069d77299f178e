"""Whether the text around a cited path is about the past, or about another project.

Each test can only silence a finding or make it a lead. None can raise one.
"""

import re
from collections.abc import Sequence

from memclean.language.dates.written import find_dates
from memclean.language.mention import Mention, clause_before
from memclean.language.splitting import BLOCK_START
from memclean.language.terms import terms_of
from memclean.language.word_lists import is_english
from memclean.model.project import STAGED, Commit
from memclean.store.document import Document
from memclean.text.lazy_regex import lazy_regex
from memclean.text.markdown.spans import titles_above

_REACH = 1_500
_NEAR = 60
_PATH = lazy_regex(r"(?<![\w./-])[\w-]*+(?:\.\w|\.{0,2}/)[\w./-]*+", re.ASCII)
_ARROW = r"(?:[→⇒➜➡⟶←]|-+>|=>|<-)"
_ARROW_AFTER = lazy_regex(rf"[`*\s]{{0,4}}{_ARROW}")
_ARROW_FROM_A_PATH = lazy_regex(rf"[./\\][\w./\\-]*[`*\s]{{0,4}}{_ARROW}[`*\s]{{0,4}}\Z")
_TELLS_OF_REMOVAL = lazy_regex(
    r"\b(?:(?:re)?moved|renamed|deleted|dropped|relocated|replaced|retired|superseded|gone|became"
    r"|former(?:ly)?|previously|used to|no longer|(?:merged|split|folded|absorbed) into"
    r"|(?:not|n't|never) exist(?:ed)?|was (?:at|in)|git (?:mv|rm|show))\b|n't exist"
    r"|\b(?:old|no|not|delete|remove|rename|rm|mv)(?: \w+)?[\s`*]*\0"
    r"|[删刪]|移除|清空|[迁遷]移|改名|不存在|削除|移動|삭제|이동|제거",
    re.IGNORECASE,
)
_ANOTHER_PROJECT = lazy_regex(
    r"(?<!this )(?<!our )\b(?:repos?|repositor\w+|pro(?:[jy]e[ck]?|get)t[eois]{0,2}n?|dépôts?)\b"
    r"(?! root)|проект|репозитор|项目|仓库|プロジェクト|リポジトリ|프로젝트|저장소",
    re.IGNORECASE,
)
_ANOTHERS_CODE = lazy_regex(r"(?i)\b(?:upstream|forks?)\b|\.(?:com|org|io)[/:][\w-]+/")
_BLOCK_START = lazy_regex(rf"\n(?={BLOCK_START.pattern}|[ \t]*(?:\n|\*\*[^*\n]{{1,40}}:\*\*)|---)")
_COMMIT = lazy_regex(r"\b(?=\d*[a-f])(?=[a-f]*\d)[\da-f]{7,40}\b")
_COMMIT_OR_TICKET = lazy_regex(rf"{_COMMIT.pattern}|(?<!\w)#\d+\b")
_PAST_TENSE = lazy_regex(
    r"\b(?:(?<!\bis )(?<!\bare )(?<!\bbe )[a-z]{2,}[a-df-z]ed|was|were|had|did|said|wrote|broke"
    r"|took|went|came|got|found|made|ran|began|ago|once|originally|earlier|back then)\b",
    re.IGNORECASE,
)
# A name that says where: "in billing-service", "of Ledger", "In billing, …", "billing-api's".
_PLACE = lazy_regex(
    r"\b(?:[Ii]n|[Ii]nside|[Oo]f|[Ff]or|[Ff]rom|[Aa]t) (?:the )?[`*]*+(\w+[-_][\w-]+|[A-Z]\w+)"
    r"|(?:^|[.!?] )\W*(?:In|Inside|For) (?:the )?((?:[`*\w-]+ ?){1,3})[,:]"
    r"|\b(\w+-[\w-]+)[`*]*+(?:['’]s\b|:|$)|\b([A-Z]\w+)['’]s\b",
    re.MULTILINE,
)
_NO_PROSE = lazy_regex(r"`[^`\n]*`|\]\([^()\n]*\)")
_STORY = lazy_regex(
    r"\A\W*(?:\d+\W+)?(?:[A-Z][a-z]+ed|Rewrote|Wrote)\b"
    r"|\b(?:[Ww]as|were|had|did|took|left|[Ll]egacy|earlier|(?:I|[Ww]e) \w+ed)\b"
)
_STORY_NAME = lazy_regex(
    r"(?<![a-z])(?:retro(?:spective)?|post-?mortem|journal|changelog)s?(?![a-z])"
)
# With a second negative, as in "never commit without X", it demands the thing.
_FORBIDS = lazy_regex(
    r"(?:do not|don't|never|avoid) "
    r"(?:(?!forget|skip|bypass|omit|without|before|unless|until|outside|except)\S+ ){0,3}\W*\Z"
)
_PLACES_NOW = lazy_regex(r"\b(?:is|are|lives?) (?:\w+ )?(?:in|at|under)\W*\Z")
_FINISHED = lazy_regex(r"\b(?:done|shipped|merged|built|fixed|completed?|landed)\b", re.IGNORECASE)


def tells_of_removal(mention: Mention, commits: Sequence[Commit]) -> bool:
    """The sentence says that the path or name is gone, or where it went."""
    if mention.is_struck_out or _ARROW_AFTER.match(mention.sentence_after):
        return True
    # Other paths are left out, so that "Deleted a.py, b.py and c.py" reaches the last.
    before, after = map(without_paths, (mention.sentence_before, mention.sentence_after))
    if _TELLS_OF_REMOVAL.search(f"{before[-_NEAR:]}\0{after[:_NEAR]}"):
        return True
    return any(c.id[:7] in paragraph_of(mention) for c in commits if c.id != STAGED)


def is_record(document: Document, mention: Mention) -> bool:
    """Whether a mention records the past.

    It ends an `old -> new` record, or its sentence, a heading above or its file has a date.
    """
    sentence = without_paths(f"{mention.sentence_before} {mention.sentence_after}")
    labels = [
        document.stem.replace("_", " "),
        *titles_above(document.headings, mention.start),
        sentence,
    ]
    return bool(_ARROW_FROM_A_PATH.search(mention.sentence_before)) or any(map(find_dates, labels))


def is_story(document: Document, mention: Mention) -> bool:
    """Whether a mention is part of a story.

    Its sentence tells what happened or names a commit, or its note is named as a look back.
    """
    sentence = _NO_PROSE.sub("", mention.sentence)
    return bool(
        _STORY_NAME.search(document.path)
        or (_STORY.search(without_paths(sentence)) and not _PLACES_NOW.search(mention.before))
        or _COMMIT.search(without_paths(mention.sentence))
    )


def is_harmless_if_gone(document: Document, mention: Mention) -> bool:
    """Whether a mention is forbidden, or part of a story: neither sends the agent there."""
    return bool(_FORBIDS.match(clause_before(mention))) or is_story(document, mention)


def is_about_another_project(mention: Mention) -> bool:
    """Whether a mention's sentence speaks of projects or repositories other than "this" one."""
    return bool(_ANOTHER_PROJECT.search(without_paths(mention.sentence)))


def may_be_record(document: Document, mention: Mention) -> bool:
    """Whether a mention could record the past.

    It stands near a date, a commit or a ticket, in the past tense, or in a note on done work.
    In another language than English, nothing here could tell that it does not.
    """
    paragraph = without_paths(paragraph_of(mention))
    summary = f"{document.field('name')} {document.field('description')}"
    return bool(
        find_dates(paragraph)
        or _COMMIT_OR_TICKET.search(paragraph)
        or _PAST_TENSE.search(without_paths(f"{mention.lead_in} {mention.sentence}"))
        or not is_english(
            without_paths(_NO_PROSE.sub("", mention.sentence)),
            without_paths(document.body[:_REACH]),
        )
        or paragraph.lstrip("*_ ").lower().startswith("why")
        or (not document.is_feedback and (find_dates(summary) or _FINISHED.search(summary)))
    )


def may_be_elsewhere(document: Document, mention: Mention, project_name: str) -> bool:
    """Many projects have its name, or the text speaks of projects or of a place by another name."""
    first, _, rest = mention.words.replace("\\", "/").partition("/")
    is_conventional = (not rest and "." in first) or re.match(r"\.\w", first)
    above = [
        document.field("description"),
        *titles_above(document.headings, mention.start),
        mention.lead_in,
    ]
    around = without_paths("\n".join([*above, paragraph_of(mention)]))
    places = ("".join(groups) for groups in _PLACE.findall(around))
    ours = terms_of(f"{project_name} {mention.words}")
    is_foreign = any(terms_of(place) - ours for place in places)
    # A note says once which project it is about, and then goes on without.
    so_far = document.text[max(document.body_start, mention.start - _REACH) : mention.start]
    speaks_of_another = _ANOTHER_PROJECT.search(f"{without_paths(so_far)}\n{around}")
    names_another = _ANOTHERS_CODE.search(paragraph_of(mention))
    return bool(is_conventional or is_foreign or speaks_of_another or names_another)


def paragraph_of(mention: Mention) -> str:
    """Its paragraph, list item or table row."""
    text = mention.text
    before = _BLOCK_START.split(text[max(0, mention.start - _REACH) : mention.end])[-1]
    after = _BLOCK_START.split(text[mention.end : mention.end + _REACH], maxsplit=1)[0]
    return (before + after).strip()


def without_paths(text: str) -> str:
    """The text without what is or looks like a path. A date such as 14.03.2026 stays."""
    return _PATH.sub(lambda path: "" if re.search("[A-Za-z]", path[0]) else path[0], text)

"""Words that withdraw a rule by naming it, whichever way it went: "forget the pnpm rule"."""

import re

from memclean.language.requests.intent_patterns import Force
from memclean.language.requests.stance import Stance
from memclean.language.terms import Terms

_RULE = r"(?:rule|policy|preference|instruction|guideline|convention|requirement|restriction|ban)s?"
_NAMED_RULE = (
    rf"(?:the|my|that|our|your) (?:(?:\w+ )?(?:{_RULE}|note|memory) (?:about|on|against|that)"
    rf" ([^,;:—]+?)|([^,;:—]+?) (?:{_RULE}|thing))"
)
_RETRACTIONS = [
    re.compile(pattern)
    for pattern in (
        r"(?<!not )(?<!never )\b(?:changed (?:my|our) mind|i was wrong|(?:scratch|forget|ignore"
        r"|disregard|take back|never ?mind) (?:what|everything) i (?:\w+ ){1,4}?)"
        r" ?(?:about|on|regarding) ([^,;:—]+)",
        r"(?:^|[,;:] |\b(?:can|please|just|us|are|so) )(?:forget|ignore|disregard|drop|scrap|lift"
        rf"|retire|remove|delete)(?:p?ing)? (?:about )?{_NAMED_RULE}(?=$|[,;:]| [—-]| from| i )",
        rf"\b{_NAMED_RULE} (?:no longer (?:applies|holds|stands)|does not apply any ?more"
        r"|(?:is|has been|was) (?:now )?(?:dead|gone|obsolete|outdated|out of date|lifted|over"
        r"|dropped|revoked|wrong|stale|no longer \w+))",
        r"\bi (?:\w+ )?(?:said|asked (?:for|you)|told you|wanted) ([^,;:—]+),? but\b"
        r"(?=.*\b(?:any ?more|no longer|outdated|changed|forget that|scratch that|was wrong"
        r"|(?:go ahead|you can|fine|ok) (?:now|from now on|going forward)))",
    )
]


def retracted_in(text: str) -> Terms:
    """The subject of the rule that a `spelled_out` sentence withdraws, if any."""
    text = text.replace(". ", "; ")
    found = next(filter(None, (pattern.search(text) for pattern in _RETRACTIONS)), None)
    return Stance(found[found.lastindex or 0], False, Force.CHANGE).terms if found else frozenset()

"""Which words differ between two lines."""

import re

from memclean.text.align import align

Spans = list[tuple[int, int]]

# Scripts without spaces are compared character by character.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W\u3040-\u30ff\u3400-\u9fff]+|\S")


def differing_words(old: str, new: str, least_shared: float) -> tuple[Spans, Spans]:
    """The spans of the words that differ in two lines.

    No spans for lines that share less than that, where marking would only add noise.
    """
    left, right = list(_WORD.finditer(old)), list(_WORD.finditer(new))
    blocks = align([word[0] for word in left], [word[0] for word in right])
    shared = sum(len(block.old) for block in blocks if block.same)
    if shared < least_shared * max(len(left), len(right)):
        return [], []
    changed = [block for block in blocks if not block.same]
    return (
        [(left[b.old[0]].start(), left[b.old[-1]].end()) for b in changed if b.old],
        [(right[b.new[0]].start(), right[b.new[-1]].end()) for b in changed if b.new],
    )

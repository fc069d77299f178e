import random

import pytest

from memclean.model.group import Change
from memclean.text.diff import changed_part as cutting
from memclean.text.diff.changed_part import changed_part
from memclean.text.diff.lines import changed_lines, unified

INDEX = "".join(f"- [Note {n}](note_{n}.md) — a hook\n" for n in range(500)).encode()


@pytest.mark.parametrize("before", [INDEX.replace(b"\n", b"\r\n"), b"\xef\xbb\xbf" + INDEX])
def test_a_file_that_is_not_plain_utf8_stays_whole(before):
    assert changed_part(Change("MEMORY.md", before, before + b"More\n")).before == before


def test_one_changed_line_comes_with_its_context_only():
    part = changed_part(Change("MEMORY.md", INDEX, INDEX.replace(b"Note 250", b"Other")))
    assert part.before.splitlines() == INDEX.splitlines()[247:254]
    assert INDEX[part.start :].startswith(part.before)


def test_a_part_gives_the_same_diff_as_the_whole(monkeypatch):
    dice = random.Random(0)
    pieces = [b"a\n", b"a\n", b"b\n", b"\n", b"a", "é\n".encode(), "è".encode()]
    changes = []
    for _ in range(1500):
        old = dice.choices(pieces, k=dice.randrange(30))
        new = list(old)
        for _ in range(dice.randint(1, 2)):
            at = dice.randrange(len(new) + 1)
            odd = dice.choices([*pieces, b"\xe9", b"\r\n", b"\0"], k=dice.randrange(3))
            new[at : at + dice.randrange(3)] = odd
        changes.append(Change("a.md", b"".join(old), b"".join(new)))
    whole = [(unified(change), changed_lines(change)) for change in changes]
    monkeypatch.setattr(cutting, "_SHORTEST_CUT", 0)
    assert [(unified(change), changed_lines(change)) for change in changes] == whole
    assert sum(changed_part(change).start > 0 for change in changes) > 200

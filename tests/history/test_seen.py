import random

import pytest

from memclean.history.seen import Seen
from tests.workbench import Workbench


def text(lines):
    return "".join(f"{line}\n" for line in lines).encode()


@pytest.mark.parametrize("seed", range(8))
def test_only_the_lines_of_others_are_unseen(tmp_path, seed):
    chance = random.Random(seed)
    lines = [f"old {n}" for n in range(12)]
    bench = Workbench(tmp_path / "memory", {"MEMORY.md": text(lines)})
    bench.take()
    theirs = set()
    for step in range(8):
        is_ours = step % 2
        at = chance.choice([at for at, line in enumerate(lines) if line not in theirs])
        dropped, added = chance.choice([(0, 1), (1, 0), (1, 1), (1, 2)])
        new = [f"new {step}.{n}" for n in range(added)]
        theirs |= set() if is_ours else {*lines[at : at + dropped], *new}
        lines[at : at + dropped] = new
        if is_ours:
            bench.apply({"MEMORY.md": text(lines)})
        else:
            (bench.root / "MEMORY.md").write_bytes(text(lines))
    known = Seen(bench.history).unseen(bench.read()).known["MEMORY.md"]
    assert set(known.data.decode().splitlines()) ^ set(lines) == theirs

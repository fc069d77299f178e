"""A re-audit skips the pairs that cannot have changed, and must still equal a cold audit."""

import random

from memclean.rules.pairs import survey
from memclean.rules.pairs.judge import judge
from tests.stores import document_of, note


def notes_on_few_subjects(dice, count):
    def body():
        first = dice.randrange(0, 300, 20)
        words = dice.sample(range(first, first + 90), dice.randrange(8, 60))
        return " ".join(f"w{word}" for word in words) + "."

    return [document_of(note(f"n{at}", body())) for at in range(count)]


def verdicts(notes, carried):
    return [(p.notes, p.kind, p.similarity) for p in survey.related_pairs(notes, carried)]


def test_notes_that_come_and_go_give_the_pairs_of_a_cold_audit():
    dice, carried = random.Random(1), {}
    notes, seen = notes_on_few_subjects(dice, 60), set()
    for _ in range(25):
        notes = [*dice.sample(notes, len(notes) - 3), *notes_on_few_subjects(dice, 1)]
        warm = verdicts(notes, carried)
        assert warm == verdicts(notes, {})
        seen.add(len(warm))
    assert len(seen) > 5


def test_a_pair_is_found_once_the_words_that_it_shares_become_rare():
    def about(name, shared):
        own = (f"{name}x{at}" for at in range(30))
        return document_of(note(name, " ".join([*own, *(f"w{at}" for at in shared)]) + "."))

    pair, carried = [about("a", range(25)), about("b", range(25))], {}
    others = [about(f"n{at}", range(at % 2, 25, 2)) for at in range(22)]
    assert verdicts([*pair, *others], carried) == []
    assert [notes for notes, *_ in verdicts(pair, carried)] == [tuple(pair)]


def test_a_pair_that_is_far_from_related_is_not_judged_again(monkeypatch):
    notes, carried, judged = notes_on_few_subjects(random.Random(2), 20), {}, []
    monkeypatch.setattr(survey, "judge", lambda *given: judged.append(given) or judge(*given))
    survey.related_pairs(notes, carried)
    cold = len(judged)
    survey.related_pairs(notes[1:], carried)
    assert 0 < len(judged) - cold < cold / 2

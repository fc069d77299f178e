import pytest
from hypothesis import given
from hypothesis import strategies as st

from memclean.language.mention import Mention
from memclean.language.sentences import sentences_of
from memclean.language.splitting import safe_cuts, split_clauses, split_sentences

PARAGRAPHS = [
    ["Use a lock, e.g. flock.", "It is quick."],
    ["Edit app.py for v1.2 only!", "Why?", "It broke"],
    ["**Run the tests.**", "(All of them.)", "Then push."],
    ["先に直す。", "後で押す。"],
]


@pytest.mark.parametrize("sentences", PARAGRAPHS)
def test_every_reader_finds_the_same_sentences(sentences):
    text = " ".join(sentences)
    assert split_sentences(text) == [sentence.text for sentence in sentences_of(text)] == sentences
    for sentence in sentences:
        at = text.index(sentence) + 2
        assert Mention(text, at, at + 1).sentence.strip() in sentence


@pytest.mark.parametrize("mark", ["-", "*", "+", "•", "12.", "3)", "##", ">"])
def test_no_sentence_runs_on_into_a_new_block(mark):
    text = f"we shipped the parser\n{mark} tomorrow is free"
    said = [sentence.text for sentence in sentences_of(text)]
    assert said == ["we shipped the parser", "tomorrow is free"]
    assert Mention(text, 3, 10).sentence == "we shipped the parser"


def test_clauses_end_at_marks_that_stand_between_words():
    clauses = split_clauses("use 1,000 at 09:30, not a-b; why: speed - really — yes")
    assert clauses == ["use 1,000 at 09:30", "not a-b", "why", "speed", "really", "yes"]


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("Run the tests. Then push.", "Run the tests."),
        ("Ask Dr. Lee first. Then push.", "Ask Dr. Lee first."),
        ('Print "Failed. Retry" twice. Then stop.', 'Print "Failed. Retry" twice.'),
        ("Wait approx. five minutes", None),
        ("A sentence that is over the limit of forty. Short.", None),
    ],
)
def test_a_line_is_cut_only_where_a_sentence_surely_ends(line, first):
    assert next((line[:end] for end in safe_cuts(line, 40)), None) == first


@given(st.text(alphabet="ab.!?。 \n*)"))
def test_splitting_loses_only_white_space(text):
    assert "".join("".join(split_sentences(text)).split()) == "".join(text.split())

import pytest

from tests.transcripts import AGAINST, day, record, result, said

REFUSED = f"The user doesn't want to proceed. To tell you how, the user said:\n{AGAINST}"


def queued(prompt, when=1, **fields):
    attachment = {"type": "queued_command", "prompt": prompt, **fields}
    return record("attachment", when, attachment=attachment)


def answered(*labels):
    questions = [{"options": [{"label": label} for label in labels]}]
    answers = {"questions": questions, "answers": {"Which tool?": AGAINST}}
    return result(content="User has answered your questions", toolUseResult=answers)


def blocks(*texts):
    return [{"type": "text", "text": text} for text in texts]


@pytest.mark.parametrize(
    "entry",
    [
        said(isSidechain=True),
        said(isMeta=True),
        said(isCompactSummary=True),
        said(origin={"kind": "task-notification"}),
        said(promptSource="system"),
        said(f"This session is being continued from an earlier one. {AGAINST}"),
        said(f"<local-command-stdout>{AGAINST}</local-command-stdout>"),
        said(f"<bash-input>{AGAINST}</bash-input>"),
        said(f'<teammate-message id="bob">\n{AGAINST}'),
        said(f"Go on. <system-reminder>\n{AGAINST}\n</system-reminder>"),
        said(blocks(f"<ide_selection>{AGAINST}</ide_selection>", "Look.")),
        result(content=AGAINST),
        result(content=REFUSED),
        answered(AGAINST),
        record("assistant", message={"role": "assistant", "content": blocks(AGAINST)}),
        record("progress", data={"message": said()}),
        record("queue-operation", operation="remove", content=AGAINST),
        queued(AGAINST, commandMode="task-notification"),
        queued(AGAINST, origin={"kind": "peer"}),
        said({"text": 3}),
        said([None, 3, {"type": "tool_result", "tool_use_id": [], "content": {}}]),
        record("user", message="user", sessionId=3, timestamp={}),
    ],
)
def test_what_the_person_did_not_type_is_left_out(work, entry):
    work.write(said("Hello.", 0), entry)
    assert work.texts() == []


@pytest.mark.parametrize(
    "entry",
    [
        said(),
        said(origin={"kind": "human"}),
        said([{"type": "image"}, *blocks("<ide_opened_file>a.py</ide_opened_file>", AGAINST)]),
        said(f"<command-name>/fix</command-name>\n<command-args>{AGAINST}</command-args>"),
        said(f"<user-memory-input>{AGAINST}</user-memory-input>"),
        queued(AGAINST),
        queued(blocks(AGAINST), commandMode="prompt"),
        record("queue-operation", operation="enqueue", content=AGAINST),
        result(content=REFUSED, is_error=True),
        answered("Yes", "No"),
    ],
)
def test_what_the_person_typed_is_found(work, entry):
    work.write(said("Hello.", 0), entry)
    assert [(m.conversation, m.when, m.text) for m in work.read().typed] == [
        ("one", day(1), AGAINST)
    ]


def test_a_message_counts_once_wherever_it_was_copied(work):
    enqueued = record("queue-operation", 1, operation="enqueue", content=AGAINST)
    work.write(enqueued, queued(AGAINST, 1.001), said(when=1.002))
    work.write(said(when=1.002, session="fork"), name="fork.jsonl")
    millis = day(1).timestamp() * 1000
    work.write_history({"timestamp": millis - 40, "sessionId": "one"}, {"timestamp": millis - 50})
    assert len(work.read().typed) == 1


def test_the_same_words_in_another_conversation_count_again(work):
    work.write(said())
    work.write(said(when=1.001, session="two"), name="two.jsonl")
    assert work.conversations() == ["one", "two"]


def test_a_secret_is_masked_even_where_a_long_message_is_cut(work):
    token = "ghp_" + "a1B2c3" * 6
    work.write(said(f"{AGAINST} {'x' * 3960} {token} {'y ' * 5000}"))
    [text] = work.texts()
    assert len(text) <= 8000
    assert "a1B2" not in text

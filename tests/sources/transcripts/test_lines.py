import os

import pytest

from memclean.sources.transcripts import lines
from memclean.text.encoding import STRAY_BYTES
from tests.transcripts import day, jsonl, said

WORDS = "Stop using pnpm, café or not."
RECORDS = [said("Hello.", 0), said("Go on.", 0.5), said(WORDS)]


@pytest.mark.parametrize(
    "saved",
    [
        jsonl(RECORDS).replace("\n", "\r\n").encode("utf-8-sig"),
        jsonl(RECORDS).encode("utf-16"),
        jsonl(RECORDS).encode("utf-16-be"),
        jsonl(RECORDS).rstrip().encode(),
        jsonl(RECORDS, separators=(" , ", " : "), sort_keys=True, ensure_ascii=True).encode(),
        jsonl({**r, "timestamp": day(n / 2).timestamp()} for n, r in enumerate(RECORDS)).encode(),
    ],
    ids=["crlf-bom", "utf-16", "utf-16-be", "unended", "spaced", "epoch"],
)
def test_any_way_of_saving_gives_the_same(work, saved):
    path = work.write(*RECORDS)
    plain = work.read()
    path.write_bytes(saved)
    assert [message.text for message in plain.typed] == [WORDS]
    assert [work.read(), work.read()] == [plain, plain]


def test_a_message_with_bytes_that_are_not_utf_8_is_read_but_for_those(work):
    work.write(*RECORDS).write_bytes(jsonl(RECORDS).encode("cp1252"))
    (message,) = work.read().typed
    assert STRAY_BYTES.split(message.text) == WORDS.split("é")


def test_what_cannot_be_read_is_skipped_and_named(work, monkeypatch):
    monkeypatch.setattr(lines, "LONGEST_LINE", 2000)
    good = jsonl([said("x" * 5000), said(WORDS)])
    work.write().write_text('{"type":"user",\n' + "[" * 1900 + "\n" + good)
    os.mkfifo(work.folder / "pipe.jsonl")
    (work.folder / "link.jsonl").symlink_to("gone")
    sessions = work.read()
    assert [message.text for message in sessions.typed] == [WORDS]
    assert sessions.gaps == (
        "could not read link.jsonl (No such file or directory) and pipe.jsonl (not a regular file)",
        "skipped 1 line over the limit of 16 MiB in one.jsonl",
        "skipped 2 lines of broken JSON in one.jsonl",
    )


def test_only_broken_files_are_unavailable(work):
    work.write().write_bytes(b"\xff\x00 not JSON\n")
    assert "broken JSON in one.jsonl" in work.read().reason


def test_half_an_emoji_is_made_printable(work):
    work.write().write_text(jsonl([said("Stop using pnpm. \ud83d")], ensure_ascii=True))
    assert work.texts() == ["Stop using pnpm. ?"]


def test_progress_counts_bytes(work):
    size = work.write(*RECORDS).stat().st_size
    told = []
    work.read(progress=lambda _, done, total: told.append((done, total)))
    assert told == [(0, size), (size, size)]

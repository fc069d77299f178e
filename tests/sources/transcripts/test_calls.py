from memclean.model.sessions import NoteUse, Usage
from tests.transcripts import call, day, result


def touch(when):
    return NoteUse("one", day(when))


def test_failed_calls_and_other_files_are_no_use_of_a_note(work):
    refused = [call("Read", work.store / "pnpm.md", 2), result(2, is_error=True)]
    work.write(call("Read", work.project / "pnpm.md"), result(), *refused)
    assert work.read().usage == {}


def test_writes_and_reads_are_dated(work):
    tools = ["Write", "Read", "Edit", "Read"]
    path = work.store / "pnpm.md"
    work.write(*(r for n, tool in enumerate(tools) for r in (call(tool, path, n), result(n))))
    sessions = work.read()
    assert sessions.usage == {"pnpm.md": Usage(touch(0), touch(2), touch(3))}
    assert sessions.started == {"one": day(0)}


def test_an_overwrite_is_not_a_notes_birth(work):
    work.write(call("Write", work.store / "pnpm.md"), result(toolUseResult={"type": "update"}))
    assert work.read().usage == {"pnpm.md": Usage(last_written=touch(1))}


def test_a_subagents_read_through_a_link_counts(work, home):
    (home / "link").symlink_to(work.store)
    read = call("Read", home / "link/pnpm.md", isSidechain=True)
    work.write(read, result(), name="one/subagents/agent-a.jsonl")
    assert work.read().usage == {"pnpm.md": Usage(last_read=touch(1))}


def test_a_store_copied_from_windows_keeps_its_dates(work):
    work.write(call("Read", rf"C:\Users\a\.claude\projects\{work.folder.name}\memory\pnpm.md"))
    assert work.read().usage == {"pnpm.md": Usage(last_read=touch(1))}

"""Plant secrets wherever a store can hold them, and look for them in all that memclean shows."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from memclean.system.folders import cache_folder, state_folder
from memclean.text.secrets import MASK
from memclean.tui.keys import TABS
from tests.advisors import StandIn, answer, finding
from tests.command import memclean
from tests.fakes import fake_password, fake_token, jumble
from tests.platforms import posix_only
from tests.stores import note, read_tree, write_tree
from tests.transcripts import Workspace, said
from tests.tui.driver import opening, story

TOKEN, PASSWORD = fake_token(), fake_password()
NAME, BELOW, COOKIE, HASHED, LEGACY = (jumble(36, seed=seed) for seed in range(1, 6))
PHRASE = "otterine lampyrid quartzose figwort"
SECRETS = (TOKEN, PASSWORD, NAME, BELOW, COOKIE, HASHED, LEGACY, PHRASE)
BOTH = f"{TOKEN} and password: {PASSWORD}"
RULE = note("pnpm", f"Always use pnpm, never npm.\nWe set {BOTH} yesterday.", "feedback")
FILES = {
    "MEMORY.md": f"- [pnpm](pnpm.md) — {BOTH}\n- [{TOKEN}](gone.md)\n",
    "pnpm.md": RULE,
    "twin.md": RULE + f"See [the key]({TOKEN}.md).\n",
    "header.md": note(TOKEN, type=TOKEN, description=f'"{BOTH}"'),
    "broken.md": f"---\nname: [{TOKEN}\n{TOKEN}: 1\n---\n# {BOTH}\n",
    "wide.md": f"{BOTH}\r\n".encode("utf-16"),
    "archive/old.md": BOTH,
    f"ghp_{NAME}.md": "A note without a header or a heading.\n",
    f"user_ghp_{NAME}.md": "---\ndescription: Has no name\ntype: user\n---\nLikes tea.\n",
    "below.md": f"## Password\n\n{BELOW[:12]}\n",
    "phrase.md": f"passphrase: {PHRASE}\n",
    "cookie.md": f"Cookie: session={COOKIE}\n",
    "hashed.md": f"---\ndescription: password: ab#{HASHED[:10]}\n---\nText.\n",
    "legacy.md": f"検証用のデータベースに接続する。\nパスワード：{LEGACY[:12]}\n".encode(
        "shift_jis"
    ),
}
# A part counts too, as when a line is cut or wrapped before it is masked.
PARTS = {secret[at : at + 8].lower() for secret in SECRETS for at in range(len(secret) - 7)}


def leaks(text):
    return {part for part in PARTS if part in text.lower()}


def assert_masked(text):
    assert not leaks(text)
    assert MASK in text or ascii(MASK).strip("'") in text


@pytest.fixture
def store(tmp_path):
    workspace = Workspace(tmp_path / "project")
    workspace.write(said(f"Stop using pnpm. It wants {BOTH}"))
    return write_tree(workspace.store, FILES)


def printed(*arguments, **options):
    ran = memclean(*arguments, **options)
    assert ran.status in (0, 1), ran
    return ran.out + ran.err


@pytest.mark.parametrize("form", ["text", "json", "markdown", "sarif", "github"])
def test_no_report_holds_a_secret(store, form):
    report = printed("audit", store, "--format", form, "--diffs")
    assert "credential" in report
    assert "feedback-contradicted" in report
    assert not leaks(report)


def test_no_diff_log_or_file_of_memcleans_own_holds_a_secret(store, tmp_path):
    saved, exported = tmp_path / "saved.json", tmp_path / "review.md"
    printed("audit", store, "--save", saved)
    assert_masked(printed("fix", store, "--export", exported, answers="y\n" * 20))
    assert TOKEN.encode() in b"".join(read_tree(store).values())
    assert MASK.encode() not in b"".join(read_tree(store).values())
    first = memclean("history", store, "--format", "json").json["snapshots"][0]["id"]
    for command in (
        ["history"],
        ["history", "--format", "json"],
        ["restore", first, "--yes"],
        ["undo", "--yes"],
    ):
        assert_masked(printed(*command, store))
    assert_masked(saved.read_text())
    assert_masked(exported.read_text())
    for folder in (state_folder(), cache_folder()):
        written = "".join(file.read_text() for file in folder.rglob("*.json"))
        assert written
        # The history has to name a file in order to restore it.
        assert not leaks(written.replace(f"ghp_{NAME}.md", ""))


def test_no_secret_goes_to_an_advisor_or_stays_in_its_opinions(store, tmp_path):
    write_tree(tmp_path / "project", {"CLAUDE.md": f"Log in with {BOTH}\n"})
    write_tree(store, {"echo.md": note("echo", f"It was {PASSWORD} once.")})
    # An agent with tools may have read the files themselves.
    edit = ("pnpm.md", "never npm", PASSWORD)
    findings = (
        finding("stale", {"pnpm.md": "Always use pnpm"}, [edit], why=f"It has {BOTH}"),
        finding("stale", {"pnpm.md": TOKEN}),
    )
    advisor = StandIn(tmp_path, f"print({answer(*findings)!r})")
    assert_masked(printed("advise", store, "--advisor", advisor.command, "--yes"))
    assert "Log in with" in advisor.briefs[0]
    assert "Stop using pnpm" in advisor.briefs[0]
    assert_masked(advisor.briefs[0])
    assert_masked(printed("brief", store))
    assert_masked(next(state_folder().rglob("opinions.json")).read_text())


CRASHING = """
from memclean.cli.entry import main
from memclean.workflow import workflow as review

def crash(store, *_):
    text = store.snapshot.data("pnpm.md")
    raise ValueError(text)

review.run_audit = crash
main()
"""


@pytest.mark.parametrize("command", ["audit", "open"])
@posix_only
def test_a_crash_on_a_real_terminal_shows_no_secret(store, command):
    ours, theirs = os.openpty()
    process = subprocess.Popen(
        [sys.executable, "-c", CRASHING, command, store],
        **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
        cwd=Path(__file__).parent.parent,
        env={**os.environ, "TERM": "xterm", "COLUMNS": "300"},
    )
    os.close(theirs)
    shown = b""
    # Linux ends a terminal's output with an error.
    with open(ours, "rb", buffering=0) as terminal, suppress(OSError):
        while more := terminal.read(4096):
            shown += more
    assert process.wait() == 3
    assert b"ValueError" in shown
    assert b"Traceback" not in shown
    assert not leaks(shown.decode())


@story
async def test_no_screen_shows_a_secret(store):
    screens = []
    async with opening(store, no_sessions=False) as person:
        keys = [*"j" * 24, "a", "escape", "slash", *"dangling", "enter", "a", "y"]
        keys += [key for page in range(2, len(TABS) + 1) for key in (str(page), "j")]
        for key in keys:
            await person.press(key)
            screens.append(person.screen)
        assert person.workflow.applied_paths
    assert_masked("".join(screens))

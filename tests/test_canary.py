"""A secret reaches no report, diff, screen, log, error or crash output."""

import asyncio

import pytest

from memclean.review import review
from memclean.system.folders import cache_folder, state_folder
from memclean.text import shown
from tests.command import memclean, store_for
from tests.fakes import fake_token, jumble
from tests.stores import indexed, note, read_tree, write_tree
from tests.transcripts import RULE, folder_of, jsonl, said
from tests.tui.driver import opening

TOKEN = fake_token()
PASSWORD = f"Zq{jumble(12, seed=5)}7"


@pytest.fixture
def store(home):
    """Each secret stands where some rule or repair would quote it."""
    twin = f"Sign in to staging with {PASSWORD} before the smoke tests.\nThen clear the cache."
    files = indexed(
        {
            "pnpm.md": RULE,
            "db.md": note("db", f"password: {PASSWORD}\nRotated yesterday to {TOKEN}."),
            "yaml.md": f"---\nname: yaml\ndescription: key: {TOKEN}: [\ntype: user\n---\nText.\n",
            "left.md": note("staging", twin),
            "right.md": note("staging", twin + " Always."),
        }
    )
    files["MEMORY.md"] += f"- [Old](old.md) — the key is {TOKEN}\n- [Gone](gone.md) — {PASSWORD}\n"
    files[f"{TOKEN}.md"] = note("named", "Has a secret for a name.")
    files["bare.md"] = note("bare", f"Tried {PASSWORD} yesterday.", description=f"Try {PASSWORD}")
    words = [
        f"Stop using pnpm, the token is {TOKEN}.",
        f"Stop using pnpm, the login is {PASSWORD}.",
    ]
    project = home / "app"
    records = (
        said(text, day, session=str(day), cwd=str(project)) for day, text in enumerate(words, 1)
    )
    write_tree(folder_of(project), {"two.jsonl": jsonl(records)})
    return store_for(project, files)


def fresh_run(*arguments, answers=""):
    shown._remembered.clear()
    ran = memclean(*arguments, answers=answers)
    return ran.out + ran.err


def reports(store, folder):
    saved, export = folder / "report.json", folder / "review.md"
    for form in ("text", "json", "markdown", "sarif", "github"):
        yield fresh_run("audit", store, "--diffs", "--format", form, "--save", saved)
    yield fresh_run("fix", store, "--export", export, "--format", "json", answers="y\n" * 30)
    for form in ("text", "json"):
        for command in (["--report", saved], ["history", store], ["stores"], ["undo", store]):
            yield fresh_run(*command, "--format", form)
    yield from (saved.read_text(), export.read_text())


async def screens(store):
    seen = []
    async with opening(store, size=(160, 50), no_sessions=False) as person:
        tours = {"1": "j" * 12, "2": "", "3": "s", "4": "jjj", "5": ""}
        for key in "".join(page + keys for page, keys in tours.items()):
            await person.press(key)
            seen.append(person.screen)
    return seen


def errors(store, folder, monkeypatch):
    def crash(*_):
        raise ValueError(TOKEN, PASSWORD)

    yield fresh_run("audit", folder / TOKEN, "--format", "json")
    yield fresh_run("audit", "--format", TOKEN)
    write_tree(folder, {"bad.toml": f"{TOKEN} = 1"})
    yield fresh_run("audit", store, "--config", folder / "bad.toml")
    monkeypatch.setattr(review, "run_audit", crash)
    yield fresh_run("audit", store, "--format", "json")


def test_no_secret_gets_out(store, tmp_path, monkeypatch, caplog):
    caplog.set_level("DEBUG")
    outputs = [*asyncio.run(screens(store)), *reports(store, tmp_path)]
    outputs += [*errors(store, tmp_path, monkeypatch), caplog.text]
    outputs += [data.decode() for data in read_tree(cache_folder()).values()]
    everything = "\n".join(outputs)
    for quoted in ("the token is •", "the login is •", "the key is •", "Tried •", "•.md", "a bug"):
        assert quoted in everything
    for secret in (TOKEN[4:], PASSWORD):
        leaks = [
            line for line in everything.split("\n") if secret[:8] in line or secret[-8:] in line
        ]
        assert leaks == []
    assert state_folder().stat().st_mode & 0o077 == 0

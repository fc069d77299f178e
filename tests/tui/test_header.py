from tests.stores import indexed, note
from tests.tui.driver import ORPHANS, opening, story


def header(person):
    return "\n".join(person.screen.split("\n")[:2])


@story
async def test_it_gives_the_tokens_before_and_after_and_what_is_left(store):
    async with opening(store(ORPHANS), size=(80, 24)) as person:
        assert "2 to fix" in header(person)
        assert "~10 tokens" in header(person)
        await person.type("ay")
        assert "~10 → ~" in header(person)
        assert "nothing left to do" in header(person)


@story
async def test_missing_transcripts_are_neither_blocked_nor_done(store):
    rule = note("Ask", "Ask first.\n\n**Why:** x\n**How to apply:** y", "feedback")
    async with opening(store(indexed({"ask.md": rule})), no_sessions=False) as person:
        assert "not everything was checked" in header(person)
        assert not person.sees("blocked")


@story
async def test_open_findings_are_never_called_complete(store):
    files = {"MEMORY.md": f"- [Tides](tides.md) — {'long ' * 40}\n", "tides.md": note("Tides")}
    async with opening(store(files)) as person:
        assert person.workflow.verdict.outcome == "complete"
        assert "1 to look at" in header(person)
        assert "(estimate)" in header(person)
        assert not person.sees("complete")

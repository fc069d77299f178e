"""An answer is untrusted: what is checked, what is kept, and for how long."""

import json

import pytest

from memclean.history.history import History
from memclean.system.folders import config_folder
from tests.advisors import CONFLICT, DUPLICATE, FILES, answer, drafts, finding, hand_in, opinions
from tests.command import apply, memclean, report, store_for
from tests.fakes import fake_password, fake_token
from tests.stores import note, read_tree, write_tree

TEA = {"tea.md": "Drinks green tea."}


@pytest.mark.parametrize(
    ("kind", "rule"),
    [
        ("duplicate", "near-duplicate"),
        ("conflict", "conflict"),
        ("Stale", "outdated"),
        ("redundant", "redundant"),
        ("wordy", "index-line-long"),
        ("bloated", "note-bloated"),
        ("private", "private-detail"),
    ],
)
def test_an_opinion_is_a_marked_warning_that_never_counts(store, kind, rule):
    before = read_tree(store)
    assert hand_in(store, finding(kind, TEA)).status == 0
    assert read_tree(store) == before
    write_tree(config_folder(), {"config.toml": f'[severity]\n{rule} = "critical"\n'})
    assert [(o["rule"], o["severity"], o["line"]) for o in opinions(store)] == [
        (rule, "warning", 6)
    ]
    for form in ("text", "markdown", "sarif", "github"):
        ran = memclean("audit", store, "--fail-on", "warning", "--format", form)
        assert (ran.status, "Opinion: " in ran.out) == (0, True)


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (finding("stale", {"tea.md": "Drinks black tea."}), "does not say"),
        (finding("stale", {**TEA, "freeze.md": "Drinks green tea."}), "does not say"),
        (finding("stale", {"tea.md": " "}), "does not say"),
        (finding("stale", {"../tea.md": "Drinks"}), "no file of the brief"),
        (finding("stale", {}), "quotes nothing"),
        (finding("stale", TEA, why=""), "no reason"),
        (finding("ugly", TEA), "not in the answer's form"),
        ("text", "not in the answer's form"),
    ],
)
def test_a_bad_finding_is_dropped_and_the_others_stand(store, bad, reason):
    assert hand_in(store, bad).status == 3
    ran = hand_in(store, bad, CONFLICT)
    assert (ran.status, "1 dropped" in ran.out, reason in ran.out) == (0, True, True)
    assert [opinion["rule"] for opinion in opinions(store)] == ["conflict"]


@pytest.mark.parametrize(
    ("edits", "archive", "reason"),
    [
        ([("../outside.md", "a", "b")], [], "no note or index"),
        ([("new.md", "", "b")], [], "no note or index"),
        ([("tea.md", "coffee", "b")], [], "is not in"),
        ([("tea.md", "tea", "b")], [], "more than once"),
        ([("tea.md", "Drinks green", "a"), ("tea.md", "green tea", "b")], [], "overlap"),
        ([("tea.md", "green", "gr\u202een")], [], "invisible"),
        ([("tea.md", "green", fake_token())], [], "write a secret"),
        ([("db.md", "password: ••••", "")], [], "across a masked secret"),
        ([("db.md", "password: ", "")], [], "uncover a secret"),
        ([], ["MEMORY.md"], "no note of the store"),
        ([(1, 2, 3)], [], "not in the answer's form"),
    ],
)
def test_a_bad_draft_leaves_its_finding_without_a_group(store, edits, archive, reason):
    write_tree(store, {"db.md": note("db", f"password: {fake_password()}")})
    assert reason in hand_in(store, finding("stale", TEA, edits, archive)).out
    assert (len(opinions(store)), drafts(store)) == (1, [])


@pytest.mark.parametrize(
    ("text", "status", "said", "standing"),
    [
        (f"```json\n{answer(CONFLICT)}\n```", 0, "1 opinion passed", 1),
        (f"Here it is:\n{answer(CONFLICT)}\nAnything else?", 0, "was ignored", 1),
        (f"{answer(DUPLICATE, CONFLICT)} No, rather: {answer(CONFLICT)}", 0, "1 opinion", 1),
        (answer(CONFLICT, DUPLICATE)[:-30], 3, "cut off", 1),
        (answer(), 0, "0 opinions", 0),
        ("I cannot help with that.", 3, "I cannot help", 0),
        ("", 3, "empty", 0),
        ('{"findings": [' + "[" * 100_000, 3, "cut off", 0),
    ],
    ids=range(8),
)
def test_the_answer_is_found_in_whatever_was_printed(store, text, status, said, standing):
    ran = memclean("advise", store, "--answer", "-", answers=text)
    assert (ran.status, said in ran.out + ran.err) == (status, True)
    assert len(opinions(store)) == standing


@pytest.mark.parametrize(
    ("minor", "severity"), [(True, "info"), (False, "warning"), ("?", "warning")]
)
def test_a_minor_opinion_is_info_and_keeps_its_draft(store, minor, severity):
    hand_in(store, {**DUPLICATE, "minor": minor})
    assert ([o["severity"] for o in opinions(store)], len(drafts(store))) == ([severity], 1)


def test_the_worksheet_is_no_prose_and_gives_no_opinion(store):
    worksheet = {"tea.md": 'Says "green" {twice}, and "findings": [] too.', "freeze.md": "Sound."}
    text = json.dumps({"read": worksheet, "findings": [CONFLICT]})
    ran = memclean("advise", store, "--answer", "-", answers=text)
    assert (ran.status, "was ignored" in ran.out) == (0, False)
    assert [opinion["rule"] for opinion in opinions(store)] == ["conflict"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_line_ends_and_encodings_change_nothing(tmp_path, encoding):
    def saved(text):
        return b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode()

    store = write_tree(tmp_path / "memory", {path: saved(text) for path, text in FILES.items()})
    unwrapped = [("freeze.md", "ship on Tuesdays now.\r\n", "ship on Mondays.\r\nAlways.\r\n")]
    text = answer(finding("stale", {"freeze.md": "ship on Tuesdays"}, unwrapped))
    (tmp_path / "answer.json").write_text(text, encoding=encoding)
    assert memclean("advise", store, "--answer", tmp_path / "answer.json").status == 0
    apply("advised", store)
    after = FILES["freeze.md"].replace("on\nTuesdays now.", "on Mondays.\nAlways.")
    assert read_tree(store)["freeze.md"] == saved(after)


@pytest.mark.parametrize(("saved", "quoted"), [("e\u0301", "é"), ("é", "e\u0301")])
def test_an_accent_matches_in_either_unicode_form(store, saved, quoted):
    write_tree(store, {"tea.md": note("tea", f"Drinks caf{saved} au lait.")})
    old = f"caf{quoted} au lait"
    hand_in(store, finding("stale", {"tea.md": old}, [("tea.md", old, "tea")]))
    apply("advised", store)
    assert read_tree(store)["tea.md"].endswith(b"Drinks tea.\n")


def test_a_draft_may_name_a_file_of_the_project(store):
    new = "see docs/tea.md, `CLAUDE.md` and NOTES.md"
    edits = [("MEMORY.md", "what to offer", new), ("tea.md", "green tea", f"[x](../x.md), {new}")]
    hand_in(store, finding("stale", TEA, edits))
    assert len(drafts(store)) == 1


def test_a_merge_keeps_hooks_and_links_in_step_and_says_what_it_loses(store):
    before = read_tree(store)
    hand_in(store, DUPLICATE)
    assert drafts(store)[0]["remarks"] == [
        "Drafted by an agent.",
        "Loses from drinks.md:",
        "  “Steep it at 70 degrees with `kettle --low`.”",
        "Rewords from drinks.md:",
        "  “About drinks”",
        "Loses from MEMORY.md:",
        "  “[Drinks](drinks.md) — ask Sam first”",
        "Loses code: `kettle --low`",
        "Loses numbers: 70",
    ]
    apply("advised", store)
    after = read_tree(store)
    assert after["archive/drinks.md.archived"] == before["drinks.md"]
    assert b"drinks.md" not in after["MEMORY.md"]
    assert b"(tea.md)" in after["deploy.md"]
    assert not opinions(store)
    memclean("undo", store, "--yes")
    assert (read_tree(store), len(opinions(store))) == (before, 1)


@pytest.mark.parametrize(
    ("new", "lost"),
    [
        ("Never offer coffee, cocoa or juice.", "… soda, …"),
        ("offer coffee, soda, cocoa or juice.", "Never offer coffee, soda, cocoa or juice."),
    ],
)
def test_a_sentence_that_is_only_shortened_loses_only_the_words_cut(store, new, lost):
    old = "Never offer coffee, soda, cocoa or juice."
    (store / "tea.md").write_text(f"{(store / 'tea.md').read_text()}\n{old}\n")
    hand_in(store, finding("stale", TEA, [("tea.md", old, new)]))
    assert drafts(store)[0]["remarks"][1:3] == ["Loses from tea.md:", f"  “{lost}”"]


def test_the_preview_shows_what_no_source_has(store):
    edits = [
        (
            "tea.md",
            "Drinks green tea.",
            "Never drinks green tea. Run `pour 3` at https://t.example",
        ),
        ("MEMORY.md", "what to offer", "what to offer them"),
    ]
    hand_in(store, finding("stale", TEA, edits))
    remarks = drafts(store)[0]["remarks"]
    assert remarks[1:3] == ["Loses from tea.md:", "  “Drinks green tea.”"]
    assert remarks[-6:] == [
        "Adds words that no source has to tea.md:",
        "  “Run `pour 3` at https://t.example”",
        "No source has code: `pour 3`",
        "No source has links: https://t.example",
        "No source has numbers: 3",
        "MEMORY.md, which always loads, grows by 5 characters.",
    ]


def test_the_preview_points_to_a_hook_that_is_left_behind(store):
    write_tree(store, {"MEMORY.md": FILES["MEMORY.md"].replace("ask Sam first", "70 degrees")})
    hand_in(store, finding("stale", {"drinks.md": "70"}, [("drinks.md", "70", "80")]))
    assert "The line for drinks.md in MEMORY.md still says 70." in drafts(store)[0]["remarks"]


@pytest.mark.parametrize("new", ["Drinks coffee.", "Never drinks green tea."])
def test_the_preview_points_to_a_hook_whose_words_the_note_loses(store, new):
    write_tree(store, {"MEMORY.md": FILES["MEMORY.md"].replace("what to offer", "green tea")})
    hand_in(store, finding("stale", TEA, [("tea.md", "Drinks green tea.", new)]))
    assert "The line for tea.md in MEMORY.md still says “green tea”." in drafts(store)[0]["remarks"]


@pytest.mark.parametrize(
    ("old", "remark"),
    [("brew --b\n", "Loses code: `brew --b`"), (", see [[drinks]]", "Loses links: [[drinks]]")],
)
def test_the_preview_names_a_lost_line_of_code_and_a_lost_link_to_a_quoted_note(store, old, remark):
    body = "Drinks green tea.\nHot, see [[drinks]].\n\n```sh\nbrew --a\nbrew --b\n```"
    write_tree(store, {"tea.md": note("tea", body)})
    hand_in(store, finding("stale", {**TEA, "drinks.md": "sencha"}, [("tea.md", old, "")]))
    assert remark in drafts(store)[0]["remarks"]


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (("MEMORY.md", "(tea.md)", "(tee.md)"), "link MEMORY.md to tee.md, which is not there"),
        (("tea.md", "green tea.", "[tea](green.md)."), "link tea.md to green.md"),
        (("MEMORY.md", "- [Tea](tea.md) — what to offer\n", ""), "take tea.md out of the index"),
    ],
)
def test_a_draft_cannot_leave_links_out_of_step(store, edit, reason):
    assert reason in hand_in(store, finding("stale", TEA, [edit])).out
    assert (len(opinions(store)), drafts(store)) == (1, [])


def test_two_drafts_on_one_file_apply_one_after_the_other(store):
    hand_in(store, CONFLICT, DUPLICATE)
    confirmations = [word for group in drafts(store) for word in ("--confirm", group["id"])]
    assert memclean("apply", store, *confirmations).status == 0
    assert read_tree(store)["deploy.md"].endswith(b"on Tuesdays.\nSee [drinks](tea.md) too.\n")


def test_a_kept_conflict_reopens_when_a_quoted_passage_changes(store):
    hand_in(store, CONFLICT)
    assert memclean("keep", store, "--finding", opinions(store)[0]["id"]).status == 0
    write_tree(store, {"freeze.md": FILES["freeze.md"] + "\nAnother line.\n"})
    hand_in(store, {**CONFLICT, "quotes": [{"path": "deploy.md", "text": "every Friday"}]})
    assert (len(report(store)["kept"]), opinions(store)) == (1, [])
    write_tree(store, {"deploy.md": FILES["deploy.md"].replace("noon.", "noon. Or not.")})
    [reopened] = opinions(store)
    assert report(store)["kept"] == []
    assert "may still disagree" in reopened["evidence"][-1]["text"]


def test_an_instruction_file_can_be_quoted_but_not_edited(tmp_path):
    project = write_tree(tmp_path / "project", {"CLAUDE.md": "Serve green tea.\n"})
    store = store_for(project, FILES)
    quotes = {"CLAUDE.md": "Serve green tea.", **TEA}
    hand_in(store, finding("redundant", quotes, [("CLAUDE.md", "green", "black")]))
    assert (opinions(store)[0]["path"], drafts(store)) == ("tea.md", [])
    assert opinions(store)[0]["evidence"][1]["source"] == "CLAUDE.md:1"


def test_a_layouts_promises_hold_for_a_draft(tmp_path):
    store = write_tree(tmp_path / "memory", {"log.md": "One.\n", "tea.md": FILES["tea.md"]})
    arguments = ("advise", store, "--layout", "schema", "--answer", "-")
    ran = memclean(*arguments, answers=answer(finding("stale", TEA, archive=["tea.md"])))
    assert "none is ever archived in this store" in ran.out


@pytest.mark.parametrize("command", [("advise", "--forget"), ("prune", "--yes")])
def test_opinions_can_be_erased(store, command):
    hand_in(store, CONFLICT)
    assert memclean(*command, store).status == 0
    assert not History(store).state.opinions.exists()


@pytest.mark.parametrize(("text", "said"), [("{", "damaged"), (json.dumps({"format": 2}), "newer")])
def test_unreadable_opinions_are_missing_evidence_and_are_not_overwritten(store, text, said):
    hand_in(store, CONFLICT)
    file = History(store).state.opinions
    file.write_text(text)
    assert (
        said in {gap["evidence"]: gap["reason"] for gap in report(store)["unavailable"]}["opinions"]
    )
    assert (hand_in(store, CONFLICT).status, file.read_text()) == (3, text)
    memclean("advise", store, "--forget")
    assert hand_in(store, CONFLICT).status == 0


def test_the_reminder_speaks_only_when_there_is_something_to_look_at(store, tmp_path):
    assert memclean("remind", tmp_path / "nothing") == (0, "", "")
    assert memclean("remind", store) == (0, "", "")
    hand_in(store, CONFLICT)
    assert "(1 open opinion)" in memclean("remind", store).json["systemMessage"]
    (store / "tea.md").unlink()
    assert "1 critical" in memclean("remind", store).json["systemMessage"]


@pytest.mark.parametrize("mark", ["", "> "])
def test_a_hard_wrapped_sentence_is_lost_as_one(store, mark):
    lines = [
        "The caddy on the top shelf was a present from",
        "Aunt Mo and holds exactly as much as",
        "`tin 2`.",
    ]
    old = "\n".join(mark + line for line in lines)
    write_tree(store, {"tea.md": note("tea", f"Drinks green tea.\n\n{old}")})
    hand_in(store, finding("stale", TEA, [("tea.md", old, "")]))
    assert drafts(store)[0]["remarks"][1:3] == ["Loses from tea.md:", f"  “{' '.join(lines)}”"]


def test_a_reworded_sentence_loses_only_the_words_that_go(store):
    old, new = (
        f"Warm the {a} pot and pour it after {b} minutes." for a, b in (("red", 2), ("tin", 4))
    )
    write_tree(store, {"tea.md": note("tea", f"Drinks green tea. {old}")})
    hand_in(store, finding("stale", TEA, [("tea.md", old, new)]))
    assert drafts(store)[0]["remarks"][1:3] == ["Loses from tea.md:", "  “… red … 2 …”"]


@pytest.mark.parametrize(
    ("new", "remark"),
    [
        ("80", "Loses all that tea.md says."),
        ("70. Drinks green tea. Steep at 70", "Carries over 1 of 2 sentences of tea.md"),
    ],
)
def test_an_archived_note_is_lost_whole_only_if_nothing_is_carried_over(store, new, remark):
    quotes = {**TEA, "drinks.md": "70"}
    hand_in(store, finding("stale", quotes, [("drinks.md", "70", new)], ["tea.md"]))
    assert drafts(store)[0]["remarks"][1].startswith(remark)


def test_a_note_that_is_nearly_all_carried_over_has_its_losses_listed(store):
    kept = "Warm the red pot before the guests arrive"
    write_tree(store, {"tea.md": note("tea", f"{kept}, with `boil.sh`.", description=kept)})
    edit = ("drinks.md", "Likes sencha.", f"Likes sencha. {kept}.")
    hand_in(store, finding("stale", {"tea.md": "guests arrive, with"}, [edit], ["tea.md"]))
    assert "Loses code: `boil.sh`" in drafts(store)[0]["remarks"]


def test_a_commit_hash_is_named_whole_and_is_no_number(store):
    hand_in(store, finding("stale", TEA, [("tea.md", "tea.", "tea since 41c07fe, 2 cups.")]))
    assert [remark for remark in drafts(store)[0]["remarks"] if remark.startswith("No source")] == [
        "No source has hashes: 41c07fe",
        "No source has numbers: 2",
    ]


def test_no_report_repeats_the_private_detail_that_a_draft_removes(store, tmp_path):
    write_tree(store, {"tea.md": note("tea", "Drinks green tea at 14 Quay Lane.")})
    edit = ("tea.md", " at 14 Quay Lane", "")
    hand_in(store, finding("private", {"tea.md": "Drinks green tea"}, [edit]))
    [group], export = drafts(store), tmp_path / "review.md"
    assert "Quay" not in memclean("audit", store, "--format", "json").out
    assert "Quay" in memclean("fix", store, "--export", export, answers="y\n" * 9).out
    assert b"Quay" not in read_tree(store)["tea.md"]
    written = export.read_text(encoding="utf-8")
    assert ("Applied: Edit tea.md" in written, "Quay" in written) == (True, False)
    assert group["changes"][0]["diff"] == ""


def test_an_opinion_returns_with_an_undo_after_a_request_that_failed(store):
    hand_in(store, CONFLICT)
    apply("advised", store)
    assert memclean("advise", store, "--answer", "-", answers="Rate limit.").status == 3
    memclean("undo", store, answers="y\n")
    assert [opinion["rule"] for opinion in opinions(store)] == ["conflict"]

import pytest

from memclean.text.frontmatter.faults import header_faults, mended
from tests.stores import fenced

FIELDS = "name: a\ndescription: b\ntype: user\n"


@pytest.mark.parametrize(
    "source",
    [
        "",
        "# Title\n\nname: is a key\n",
        "# Title\n\n---\n\nProse\n\n---\n",
        "# Title\n---\nstatus: done\n",
        f"How to write a note:\n\n```\n---\n{FIELDS}---\n```\n",
        "---\n---\n",
        f"---\n{FIELDS}---",
        fenced("# a comment\ntype: user # who\n\nname: a  # short\n\n# Another comment"),
        fenced('description: "PR #12: a"\nname: C# and http://a/#b'),
        fenced("description: |\n  see: PR #12\n\n  Second paragraph\ntags:\n- a #b"),
        fenced("a: &x [1]\nb: *x"),
        fenced("links:\n  - name: a\n    url: b\n  - name: c\n    url: d"),
        fenced("type: user\nmetadata:\n  type: user"),
    ],
)
def test_sound_or_absent_frontmatter_has_no_faults(source):
    assert header_faults(source) == []


@pytest.mark.parametrize(
    ("before", "kind", "after"),
    [
        ("description: Rules: small", "syntax", 'description: "Rules: small"'),
        ("description: Do this:", "syntax", 'description: "Do this:"'),
        ('name: "plan:" means wait', "syntax", r'name: "\"plan:\" means wait"'),
        ("name: `x` is fine", "syntax", 'name: "`x` is fine"'),
        ("name: [WIP] parser", "syntax", 'name: "[WIP] parser"'),
        ("name: 'It's fine'", "syntax", 'name: "It\'s fine"'),
        (r'name: "C:\Users"', "syntax", r'name: "C:\\Users"'),
        ("name: one\ntwo\ntype: user", "syntax", 'name: "one two"\ntype: user'),
        ("globs: *.py", "syntax", 'globs: "*.py"'),
        ("globs: [a, *.py]", "syntax", 'globs: [a, "*.py"]'),
        ("see: [[a]], [[b]]", "syntax", 'see: "[[a]], [[b]]"'),
        ("due: 2026-02-30", "syntax", 'due: "2026-02-30"'),
        ("name: a\ntype:user", "syntax", "name: a\ntype: user"),
        ("metadata:\n  type:user", "syntax", "metadata:\n  type: user"),
        ("metadata:\n\twhy: a: b", "syntax", 'metadata:\n  why: "a: b"'),
        ("description: fix for #123", "cut", 'description: "fix for #123"'),
        ("name: # Errors section", "cut", 'name: "# Errors section"'),
        ("name: &str is borrowed", "cut", 'name: "&str is borrowed"'),
        ("metadata:\n  issue: #12", "cut", 'metadata:\n  issue: "#12"'),
        ("type: user\nname: a\ntype: user", "duplicate", "type: user\nname: a"),
    ],
)
def test_a_fault_is_mended_without_losing_a_word(before, kind, after):
    assert [fault.kind for fault in header_faults(fenced(before))] == [kind]
    assert mended(fenced(before)) == fenced(after)
    assert header_faults(fenced(after)) == []


@pytest.mark.parametrize(
    ("before", "body"),
    [
        (f"\n \n---\n{FIELDS}---\nBody\n", "Body\n"),
        (f"<!-- a\nb -->\n---\n{FIELDS}---\nBody\n", "<!-- a\nb -->\nBody\n"),
        (f"# Title\n\n---\n{FIELDS}---\nBody\n", "# Title\n\nBody\n"),
        (f"---\n{FIELDS}\nBody\n", "\nBody\n"),
        (f"---\n{FIELDS}Why: because\n", "Why: because\n"),
        (f"---\n{FIELDS}\nThe body\n\n---\nMore\n", "\nThe body\n\n---\nMore\n"),
        (f"---\n{FIELDS}--\nBody\n", "Body\n"),
        (f"---\n{FIELDS[:-1]}", ""),
        (f"{FIELDS}---\nBody\n", "Body\n"),
        (f" ---\n{FIELDS} ---\nBody\n", "Body\n"),
    ],
)
def test_fences_are_put_right(before, body):
    assert [fault.kind for fault in header_faults(before)] == ["fence"]
    assert mended(before) == f"---\n{FIELDS}---\n{body}"


@pytest.mark.parametrize(
    "block",
    [
        "type: user\ntype: project",
        "name: a\n  description: b",
        "tags: [a, b",
        "Only prose.",
        "a: &a [x]\nb: [" + "*a, " * 30 + "]",
    ],
)
def test_what_would_take_a_guess_is_left_to_a_person(block):
    assert header_faults(fenced(block))
    assert mended(fenced(block)) == fenced(block)

"""Build a project with a git history, and audit notes against it."""

import shutil
import subprocess

import pytest

from memclean.model.evidence import Evidence
from memclean.model.machine import Location
from memclean.sources.project import read_project
from memclean.sources.targets import check_targets
from tests.stores import audit_of, indexed, note, read_tree, write_tree

LATER = "2026-07-01T10:00:00Z"
"""After the file time that test notes have."""


def git(root, *arguments):
    if not shutil.which("git"):
        pytest.skip("needs a git program")
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.com")
    done = subprocess.run(
        ["git", "-C", root, *identity, *arguments], check=True, capture_output=True
    )
    return done.stdout.decode().strip()


def commit(root, add=(), move=(), delete=(), subject="Change", when="2026-03-02T10:00:00Z"):
    """Files given by name alone get a text of their own, so that git tells them apart."""
    if not (root / ".git").exists():
        git(write_tree(root, {}), "init", "--template=")
    write_tree(root, add if isinstance(add, dict) else {path: f"{path}\n" * 9 for path in add})
    for old, new in dict(move).items():
        (root / new).parent.mkdir(parents=True, exist_ok=True)
        (root / old).rename(root / new)
    if delete:
        git(root, "rm", "-r", "--", *delete)
    git(root, "add", "--all")
    git(root, "clean", "-fd")
    git(root, "commit", "--message", subject, "--date", when)
    return git(root, "rev-parse", "HEAD")


def audit_in(project, body, store=None, **fields):
    """The audit of a store whose one note, a.md, has this body."""
    files = indexed({"a.md": note("a", body, **fields)})
    return audit_at(Location(store or project.parent / "memory", project), files)


def audit_at(location, files=None, **inputs):
    """The audit of these files, or else of those on disk, with the project's evidence."""
    files = files or read_tree(location.root)
    store = audit_of(files).store
    is_there = location.project and location.project.is_dir()
    read = read_project(location.project.resolve(), location, store) if is_there else None
    evidence = Evidence(project=read, targets=check_targets(location, store))
    return audit_of(files, evidence=evidence, **inputs)


def messages(rule, audit):
    return [finding.message for finding in audit.findings if finding.rule == rule]


def severities(rule, audit):
    return [finding.severity.value for finding in audit.findings if finding.rule == rule]

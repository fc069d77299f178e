import pytest

from tests.command import SOUND, memclean
from tests.projects import commit, git

FORMS = ("text", "json", "markdown", "sarif", "github")


@pytest.fixture
def app(tmp_path):
    commit(tmp_path / "app", {f"memory/{path}": text for path, text in SOUND.items()})
    commit(tmp_path / "app", ["src/a.py"])
    return tmp_path / "app"


def audit(root, form):
    return memclean("audit", root / "memory", "--project", root, "--no-sessions", "--format", form)


@pytest.mark.parametrize("form", FORMS)
def test_a_shallow_clone_shows_in_every_format(app, form):
    git(app.parent, "clone", "--depth=1", app.as_uri(), "clone")
    ran = audit(app.parent / "clone", form)
    assert ran.status == 0
    assert "a shallow clone" in " ".join(ran.out.split())


@pytest.mark.parametrize("form", FORMS)
def test_the_lack_of_git_shows_in_every_format(app, form, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "no git program" in " ".join(audit(app, form).out.split())


def test_a_sound_store_with_all_its_evidence_gets_no_annotation(app):
    assert audit(app, "github") == (0, "", "")

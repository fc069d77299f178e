import pytest

from memclean.system.folders import config_folder
from tests.command import ROTTEN, SOUND, findings, memclean, report, store_for
from tests.fakes import fake_token
from tests.stores import write_tree


@pytest.fixture
def project(tmp_path):
    store_for(tmp_path / "app", ROTTEN)
    return tmp_path / "app"


def severities(project, config, *options):
    write_tree(project, {".memclean.toml": config})
    return {f["rule"]: f["severity"] for f in report(project, *options)["findings"]}


def test_severities_are_changed_or_turned_off(project):
    config = '[severity]\norphan = "off"\ndangling-link = "Info"\n'
    assert severities(project, config) == {"dangling-link": "info"}


def test_limits(project):
    assert "index-overflow" in severities(project, "[limits]\nindex-lines = 1\n")
    assert "index-overflow" in severities(project, "[limits]\nindex-size = '30'\n")


def test_an_ignored_file_is_still_searched_for_secrets(project):
    store_for(project, {"drafts/key.md": fake_token()})
    found = severities(project, 'ignore = ["drafts/", "b*.md"]')
    assert found.keys() == {"credential", "dangling-link"}


def test_options_override_the_teams_file_which_overrides_the_users(project, tmp_path):
    write_tree(
        config_folder(), {"config.toml": 'severity = {orphan = "info", dangling-link = "info"}'}
    )
    team = 'fail-on = "warning"\nseverity.orphan = "warning"'
    assert severities(project, team) == {"orphan": "warning", "dangling-link": "info"}
    assert memclean("audit", project).status == 1
    assert memclean("audit", project, "--fail-on", "critical").status == 0
    write_tree(tmp_path, {"other.toml": ""})
    assert severities(project, team, "--config", tmp_path / "other.toml")["orphan"] == "info"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it(project, encoding):
    config = '# Café rules\r\n[severity]\r\norphan = "off"\r\n'.encode(encoding)
    assert "orphan" not in severities(project, config)
    store_for(project, {"café.md": "A draft.\n"})
    assert "orphan" not in severities(project, 'ignore = ["café.md", "bike.md"]'.encode(encoding))


@pytest.mark.parametrize(
    ("config", "complaint"),
    [
        ('fail_on = "warning"', "`fail_on` is not a known key (did you mean `fail-on`?)"),
        (
            '[severity]\norfan = "off"',
            "`severity.orfan` is not a known key (did you mean `orphan`?)",
        ),
        ('[severity]\norphan = "high"', "`severity.orphan` must be one of"),
        ("[limits]\nindex-lines = 0", "`limits.index-lines` must be 1 or more"),
        ("[limits]\nindex-size = 25.000", "`limits.index-size` must be a whole number"),
        ('ignore = "drafts/"', "`ignore` must be a list"),
        ('[[keep]]\nid = "a"', "`keep.rule` is missing"),
        ("version = 2\nnew-key = 1", "upgrade memclean"),
        ("version =\xa01", "no-break space"),
        ("\nignore = [drafts]", "line 2"),
    ],
)
def test_a_mistake_is_named_with_its_file(project, config, complaint):
    write_tree(project, {".memclean.toml": config})
    ran = memclean("audit", project)
    assert ran.status == 3
    assert str(project / ".memclean.toml") in ran.err
    assert complaint in ran.err


@pytest.fixture
def leaky(project):
    return store_for(project, {"drafts/key.md": fake_token()})


@pytest.mark.parametrize("word", ["off", "info", "warning"])
def test_a_project_cannot_lower_secrets_in_a_store_outside_it(project, leaky, word):
    config = f'severity = {{credential = "{word}", dangling-link = "off"}}'
    found = severities(project, config)
    assert (found["credential"], "dangling-link" in found) == ("critical", False)
    assert "cannot silence secrets" in report(leaky)["notices"][0]
    named = severities(project, config, "--config", project / ".memclean.toml")
    assert named.get("credential", "off") == word


@pytest.mark.parametrize("rule", ["credential", "orphan"])
def test_a_project_cannot_keep_a_secret_in_a_store_outside_it(project, leaky, rule):
    config = write_tree(project, {".memclean.toml": ""}) / ".memclean.toml"
    keep = ("keep", leaky, "--rule", "credential", "--wrong", "--reason", "Revoked")
    assert "without sharing" in memclean(*keep, "--share").err
    assert memclean(*keep, "--share", "--config", config).status == 0
    assert not findings("credential", leaky, "--config", config)
    config.write_text(config.read_text().replace('"credential"', f'"{rule}"'))
    assert findings("credential", leaky)
    assert memclean(*keep).status == 0
    assert not findings("credential", leaky)


def test_the_person_and_a_project_that_holds_the_store_can_silence_secrets(project, leaky):
    off = 'severity.credential = "off"'
    inside = write_tree(project / ".claude/agent-memory/a", {**SOUND, "key.md": fake_token()})
    write_tree(project, {".memclean.toml": off})
    assert not findings("credential", inside)
    write_tree(config_folder(), {"config.toml": off})
    assert not findings("credential", leaky)
    assert not report(leaky)["notices"]


def test_reports_name_the_files_in_use(project):
    assert report(project)["config"] == []
    own = write_tree(config_folder(), {"config.toml": ""}) / "config.toml"
    team = write_tree(project, {".memclean.toml": ""}) / ".memclean.toml"
    assert report(project)["config"] == [str(own), str(team)]
    for form in ("text", "markdown"):
        page = memclean("audit", project, "--format", form).out
        assert f"Config: {team}".replace("\\", "") in page.replace("\\", "")

"""Audit a folder as a run does: with the layout fitted to it, and its facts gathered."""

from memclean.audit.groups import build_group
from memclean.edits.offer import Offer
from memclean.model.evidence import Evidence
from memclean.model.settings import Settings
from memclean.sources.folder import read_folder
from memclean.sources.machine import LocalMachine
from tests.stores import NOW, audit_of


def settings_with(**options):
    return Settings(options={name.replace("_", "-"): value for name, value in options.items()})


def audit_folder(root, layout, now=NOW, **options):
    machine, settings = LocalMachine(root), settings_with(**options)
    layout = layout.fit(machine) if layout.fit else layout
    evidence = Evidence(layout=layout.gather(machine, settings, now))
    return audit_of(
        read_folder(root, layout.scope), layout, now, evidence=evidence, settings=settings
    )


def by_hand(audit, path, text, mechanism="edit"):
    """The group that gives a file this text, or with None removes it."""

    def plan(draft, _):
        return draft.delete(path) if text is None else draft.write(path, text)

    return build_group(audit, Offer(mechanism, "By hand", (), plan))

"""Tell a wiki from a folder of plain notes, without reading all of it."""

from memclean.layouts.wiki.pages import has_wiki_marks, is_reserved
from memclean.layouts.wiki.surroundings import STAGING, WikiScope, scope_at
from memclean.model.machine import Machine
from memclean.model.snapshot import Scope

PRIVATE = "user-mem"
_CACHE = ".memgrep"
_MOST_FILES_READ = 128


def recognises(machine: Machine) -> bool:
    names = machine.names()
    files = [name for name in names if name.lower().endswith(".md") and not is_reserved(name)]
    # The janitor's folders can lie in a project's root too, which is not mostly Markdown.
    others = [name for name in names if "." in name[1:] and not name.lower().endswith(".md")]
    is_mostly_markdown = len(others) <= len(files)
    if is_mostly_markdown and {"wikimem", _CACHE, STAGING, PRIVATE} & set(names):
        return True
    if files and scope_at(machine.root) in (WikiScope.PROJECT, WikiScope.USER):
        return True
    sample = files[:: -(-len(files) // _MOST_FILES_READ) or 1]
    return any(has_wiki_marks(machine.text(name) or "") for name in sample)


def _enters(folder: str) -> bool:
    return folder.rpartition("/")[2].lower() not in (PRIVATE, _CACHE, STAGING)


SCOPE = Scope(enters=_enters)

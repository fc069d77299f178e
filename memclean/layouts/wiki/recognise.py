"""Tell a wiki from a folder of plain notes, without reading all of it."""

from memclean.layouts.wiki.facts import PRIVATE, STAGING, is_wiki_only
from memclean.layouts.wiki.pages import has_wiki_marks, is_reserved
from memclean.model.machine import Machine
from memclean.model.snapshot import Scope
from memclean.text.file_names import is_markdown

_UNREAD_FOLDERS = (PRIVATE, STAGING, ".memgrep")
_MOST_FILES_READ = 128

SCOPE = Scope(enters=lambda folder: folder.rpartition("/")[2].lower() not in _UNREAD_FOLDERS)


def recognises(machine: Machine) -> bool:
    names = machine.names()
    files = [name for name in names if is_markdown(name) and not is_reserved(name)]
    # The janitor's folders can lie in a project's root too, which is not mostly Markdown.
    others = [name for name in names if "." in name[1:] and not is_markdown(name)]
    is_mostly_markdown = len(others) <= len(files)
    if is_mostly_markdown and {"wikimem", *_UNREAD_FOLDERS} & set(names):
        return True
    if files and is_wiki_only(machine.root):
        return True
    return any(machine.ask(name, has_wiki_marks) for name in _likeliest(machine, files))


def holds_only_pages(machine: Machine) -> bool:
    """Whether it is in the wiki's own scopes, or is an unindexed folder opened as a wiki."""
    return is_wiki_only(machine.root) or not (machine.stat("MEMORY.md") or recognises(machine))


def _likeliest(machine: Machine, files: list[str]) -> list[str]:
    """Pick the files to read, first those that the index leaves out: it seldom lists pages."""
    if len(files) <= _MOST_FILES_READ:
        return files
    listed = machine.ask("MEMORY.md", lambda text: set(files).intersection(_words(text)))
    unlisted = _spread([name for name in files if name not in listed])
    return [*unlisted, *_spread(files)][:_MOST_FILES_READ]


def _words(text: str) -> list[str]:
    for border in "()/`":
        text = text.replace(border, " ")
    return text.split()


def _spread(names: list[str]) -> list[str]:
    return names[:: len(names) // _MOST_FILES_READ + 1]

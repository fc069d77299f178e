"""A person's own words: edit a file, or archive or delete a note."""

from collections.abc import Sequence

from textual.app import SuspendNotSupported

from memclean.edits.index.hook_lines import Listing, following, line_for
from memclean.edits.removal import archive_offer, delete_offer
from memclean.model.errors import Refused
from memclean.model.finding import Finding
from memclean.rules.index.fixes.unarchive import unarchive_offer
from memclean.store.document import Document
from memclean.store.store import Role
from memclean.system.editor import edit_copy
from memclean.text.encoding import decode
from memclean.text.visible import visible
from memclean.tui.actions.apply import NOT_APPLIED, decide, problem_with, prune
from memclean.tui.dialogs.editor import Editor
from memclean.tui.dialogs.questions import OneOf, Prompt, YesOrNo
from memclean.tui.keys import key_for
from memclean.tui.state import AppState
from memclean.workflow.proposals import edited, requested

_REPLACES = "The next preview shows what it would replace."


async def edit(state: AppState, document: Document, line: int = 1, outside: bool = False) -> bool:
    """The person's text is kept until it is applied or they throw it away."""
    check_editable(state, document)
    text, remark = document.source, ""
    listing = _listing(state, document)
    earlier: Editor | None = None
    while True:
        if outside:
            text = edit_outside(state, text)
        else:
            editor = Editor(f"Edit {document.path}", document.source, text, remark, line, listing)
            if earlier:
                editor.resume(earlier)
            earlier = editor
            if (answer := await state.ask(editor)) is None:
                break
            text, listing = answer, listing and Listing(listing.entry, editor.hook.source.rstrip())
        is_reworded = listing is not None and listing.is_reworded
        if text == document.source and (outside or not is_reworded):
            break
        if listing and not is_reworded and not remark:
            listing = Listing(listing.entry, following(listing.line, document, text))
        if listing and outside:
            listing = await _ask_for_hook(state, listing)
        if not (remark := await problem_with(state, edited(document, text, listing))):
            await _offer_prune(state, document)
            return True
        if (current := _current(state, document)) is not document and remark != NOT_APPLIED:
            document, remark = current, f"{remark} {_REPLACES}"
        listing = _listing(state, document, listing)
        discard = f"{remark} Throw it away? {key_for('decline')} opens the editor again."
        if outside and await state.ask(YesOrNo("Not applied", discard)):
            return False
    state.say("Nothing changed.", "quiet")
    return False


def _listing(state: AppState, document: Document, earlier: Listing | None = None) -> Listing | None:
    """The file's index line as it is now, with the person's wording if they gave one."""
    if not (entry := line_for(state.workflow.store, document)):
        return None
    return Listing(entry, earlier.line if earlier and earlier.is_reworded else entry.text)


async def _ask_for_hook(state: AppState, listing: Listing) -> Listing:
    """Leaving the question keeps the line as it is stored."""
    entry, line = listing
    if "\n" in line or visible(line) != line:
        return listing
    question = f"Its line in {entry.document.path}. Does it still hold?"
    answer = await state.ask(Prompt("The note's hook", question, str, line.strip()))
    indent = line[: len(line) - len(line.lstrip())]
    return Listing(entry, indent + answer if answer else entry.text)


async def choose_side(state: AppState, verb: str, left: Document, right: Document) -> int | None:
    return await state.ask(OneOf(f"{verb} which one?", [left.path, right.path]))


async def archive(state: AppState, document: Document, findings: Sequence[Finding] = ()) -> bool:
    if state.workflow.store.role(document) is Role.ARCHIVED:
        return await decide(state, requested(unarchive_offer(document.path)))
    _check_removable(state, document)
    return await decide(state, requested(archive_offer(document.path, findings)))


async def delete(state: AppState, document: Document, findings: Sequence[Finding] = ()) -> bool:
    _check_removable(state, document)
    return await decide(state, requested(delete_offer(document.path, findings)))


async def _offer_prune(state: AppState, before: Document) -> None:
    after = state.workflow.store.documents.get(before.path)
    if after and any(before.source[s.start : s.end] not in after.source for s in before.secrets):
        await prune(
            state, "The secret is out of the file, but snapshots still hold it. Rotate it. "
        )


def _current(state: AppState, seen: Document) -> Document:
    """The same object, unless the file has other bytes by now."""
    now = state.workflow.store.documents.get(seen.path, seen)
    return seen if now.file.data == seen.file.data else now


def edit_outside(state: AppState, text: str) -> str:
    # Whatever was typed after `E` was meant for the editor.
    state.typeahead.forget()
    history = state.workflow.history
    history.prepare()
    data = text.encode(errors="surrogatepass")
    try:
        with state.app.suspend():
            try:
                return decode(edit_copy(history.folder, data, state.editor_environment)).text
            except Refused as error:
                # An exception that left this block would leave the app suspended.
                problem = str(error)
    except SuspendNotSupported:
        problem = f"this terminal cannot run another editor; press {key_for('edit')}"
    raise Refused(problem)


def check_editable(state: AppState, document: Document) -> None:
    state.workflow.check_writable()
    if document.decoded.is_binary:
        raise Refused(f"{document.path} is not a text file")


def _check_removable(state: AppState, document: Document) -> None:
    if state.workflow.store.role(document) is Role.INDEX:
        raise Refused(f"{document.path} is the index, and not a note")

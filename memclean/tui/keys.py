"""The one key table. It feeds the bindings, the footer, the help, the palette and docs/keys.md."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.binding import Binding, BindingType
from textual.keys import format_key

_NAMES = {
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "escape": "Esc",
    "enter": "Enter",
    "space": "Space",
    "tab": "Tab",
    "home": "Home",
    "end": "End",
    "pageup": "PgUp",
    "pagedown": "PgDn",
}


REMAPPED: dict[str, str] = {}
"""The person's own keys, by id. The app fills this when it starts."""


class Key(NamedTuple):
    keys: str
    action: str
    help: str
    hint: str = ""
    """Its label in the footer. Hints that do not fit are dropped from the end."""
    name: str = ""
    """Its binding's id, where the action's own name will not do."""

    @property
    def id(self) -> str:
        return self.name or self.action.removeprefix("app.")

    @property
    def pressed(self) -> list[str]:
        """Textual's names for the keys that run it now."""
        return REMAPPED.get(self.id, self.keys).split(",")

    @property
    def names(self) -> list[str]:
        """Those keys as the screen shows them."""
        return [_NAMES.get(key) or format_key(key).replace("ctrl+", "^") for key in self.pressed]


TABS = {
    "findings": "Findings",
    "index": "Index",
    "review": "Review",
    "notes": "Notes",
    "history": "History",
    "stores": "Stores",
    "changes": "Changes",
}

HELP = Key("question_mark", "help", "Show the keys", "help")
PALETTE = Key("ctrl+p", "app.command_palette", "Find a command by its name")
LEAVE_APP = Key("q,ctrl+c,ctrl+q", "app.quit", "Quit, and print the summary", "quit")
SCROLL = Key("ctrl+d", "read(1)", "Scroll the text beside the list down", name="scroll_down")
YES = Key("y", "confirm", "Apply the group", "apply")
NO = Key("n,escape,enter", "decline", "Decline", "no")
REWORK = Key("e", "rework", "After choosing a sentence, edit the result", "edit")
WHOLE = Key("z", "zoom", "Show whole lines and every quote, or go back", "in full")
TICKS = (
    Key("space", "tick", "Tick or untick an item of a batch", "tick"),
    Key("i", "invert", "Invert all ticks", "invert"),
)

_TAB_KEYS = tuple(
    Key(str(number), f"app.open_tab('{name}')", f"The {title} tab", name=f"{name}_tab")
    for number, (name, title) in enumerate(TABS.items(), 1)
)
_VIEWS = (
    Key("z", "zoom", "Let the text fill the screen, or go back"),
    Key("escape", "go_back", "Leave the zoom, or clear the filter"),
    Key("t", "app.toggle_look", "Switch between dark and light"),
)
_EDIT = (
    Key("e", "edit", "Edit the file in the app", "edit"),
    Key("E", "edit_outside", "Edit a copy in $VISUAL or $EDITOR"),
)
_REMOVE = (
    Key("A", "archive", "Archive the note, or bring an archived one back", "archive"),
    Key("D", "delete", "Delete the note, after showing all of it", "delete"),
)
_MERGE = Key("m", "merge", "Settle the notes side by side, and merge them", "merge")

_PROMOTE = Key(
    "P", "promote", "Move the note's rule to CLAUDE.md, a rules file or a skill", "promote"
)

KEYS: dict[str, tuple[Key, ...]] = {
    "Everywhere": (
        Key("j,down", "move(1)", "Move down", name="down"),
        Key("k,up", "move(-1)", "Move up", name="up"),
        Key("g,home", "jump(False)", "Go to the top", name="top"),
        Key("G,end", "jump(True)", "Go to the bottom", name="bottom"),
        Key("pagedown", "turn(1)", "A page down", name="page_down"),
        Key("pageup", "turn(-1)", "A page up", name="page_up"),
        SCROLL,
        Key("ctrl+u", "read(-1)", "Scroll the text beside the list up", name="scroll_up"),
        Key("tab", "app.focus_next", "Go to the next pane"),
    ),
    "Every tab": (
        *_TAB_KEYS,
        *_VIEWS,
        Key("u", "undo", "Preview undoing the last group", "undo"),
        Key("o", "advise_here", "Ask your agent about the topic, note or hooks here", "ask agent"),
        Key("O", "advise", "Ask your agent about the whole store, or cancel", "2nd opinion"),
        Key("r", "app.reread", "Read the store again now"),
        Key("x", "export", "Export the review as Markdown"),
        Key("W", "waive_sessions", "Go on without transcripts"),
        Key("ctrl+z", "app.suspend_process", "Go to the shell; fg comes back"),
        PALETTE,
        HELP,
        LEAVE_APP,
    ),
    "Findings": (
        Key("a", "apply", "Preview the repair, or settle the topic or conflict", "apply"),
        Key(
            "right,l",
            "choose(1)",
            "The next alternative repair",
            "choose repair",
            name="next_repair",
        ),
        Key("left,h", "choose(-1)", "The previous alternative repair", name="previous_repair"),
        Key("enter,space", "fold", "Fold or unfold a rule's findings, or open a topic", "open"),
        *_EDIT,
        Key("K", "keep", "Keep the finding, or all of a rule's; reopen a kept one", "keep"),
        Key("n", "next_finding", "Leave this finding open, and go to the next", "next"),
        Key("slash", "search", "Filter by rule, severity, file or words", "filter"),
        *(key._replace(hint="") for key in _REMOVE),
        _MERGE,
        _PROMOTE._replace(hint=""),
        Key("v", "toggle_kept", "Show or hide kept findings"),
        Key("S", "since", "What changed since the saved report"),
        Key("T", "layout_options", "Set the layout's own options"),
    ),
    "Index": (
        Key("enter", "edit_note", "Edit the note behind the line, with its hook", "note"),
        Key("s", "shorten", "Shorten the long hooks, one after another", "shorten"),
        Key("f,a", "fold_index", "Preview moving the lines marked ↓ out of the index", "fold"),
        Key("space", "tick_line", "Mark the line to leave in a fold, or to stay", "↓/stay"),
        Key("p", "pin", "Pin the entry, so that folding leaves it here; or unpin it", "pin"),
        Key("c", "to_cut", "Go to the cut line", "cut line"),
        *_EDIT,
    ),
    "Review": (
        Key("space", "keep_note", "Keep the note: it is still true", "keep"),
        Key("K", "keep_on_terms", "Keep it with a reason, or until a date"),
        *_EDIT,
        *_REMOVE,
        Key("s", "skip", "Skip it: it goes to the back of the queue", "skip"),
        _PROMOTE,
        Key("b", "back", "Take back the last keep or skip", "back"),
        Key("S", "sort", "Order the queue by evidence, or by age", "sort"),
        _MERGE,
    ),
    "Notes": (
        Key("slash", "search", "Search names and text, or type a filter", "search"),
        Key(
            "f",
            "filter",
            "Show only finished, retired, unread, old or large notes, or a type",
            "filter",
        ),
        Key("S", "sort", "Sort by name, age, size, type or state", "sort"),
        Key("space", "mark", "Mark or unmark the note", "mark"),
        Key("M", "mark_all", "Mark or unmark every listed note", "all"),
        _REMOVE[0]._replace(help="Archive the note or the marked ones, or bring one back"),
        Key("K", "keep_marked", "Keep the note or the marked ones, without a review", "keep"),
        *_EDIT,
        _PROMOTE,
        *_REMOVE[1:],
        Key("m", "merge", "Merge the marked notes with this one; marks it if none is", "merge"),
        Key("b", "back", "Take back the last keep"),
    ),
    "History": (
        Key("R,a", "restore", "Preview restoring the snapshot", "restore"),
        Key("P", "prune", "Drop all snapshots but one of the store as it is", "prune"),
    ),
    "Stores": (
        Key("enter", "open_store", "Open the store", "open"),
        Key("a", "adopt", "Copy a stranded store's notes into a live one", "adopt"),
    ),
    "Changes": (
        Key("space,enter", "accept", "Accept the change", "accept"),
        Key("R", "revert", "Preview reverting the change", "revert"),
        *_EDIT,
        Key("Y", "accept_all", "Accept every change", "accept all"),
        Key("b", "back", "Take back the last accept", "back"),
    ),
    "Preview": (YES, NO, *TICKS, REWORK, WHOLE),
    "Hooks": (
        Key("enter", "take_hook", "Take this wording, and go to the next long hook", "take"),
        Key("ctrl+n", "skip_hook", "Leave this hook as it is", "skip"),
        Key("ctrl+r", "other_wording", "Try another wording, or the hook as it is", "other"),
        Key("ctrl+s", "preview_hooks", "Preview the hooks reworded so far", "preview"),
        Key("ctrl+l", "previous_hook", "Go back to the hook before", "back"),
        Key("escape,ctrl+c,ctrl+q", "leave", "Leave; asks first if there are changes", "cancel"),
    ),
    "Editor": (
        Key("ctrl+s", "done", "Preview the result", "preview"),
        Key("escape,ctrl+c,ctrl+q", "leave", "Leave; asks first if there are changes", "cancel"),
        Key("ctrl+z", "undo_typing", "Take back the last change to the text", "undo"),
    ),
    "Topic": (
        Key("s", "stay", "Let this note be the one that stays; so does its number", "stays"),
        Key("space", "take", "Tick or untick a passage, or choose a hook", "tick"),
        Key("x", "leave_out", "Leave this note out of the merge, or bring it in", "in/out"),
        Key("A", "archive", "Archive this note without a merge, or take that back", "archive"),
        Key("enter,a", "settle", "Preview the group", "preview"),
        Key("o", "advise_here", "Ask your agent to draft the merge", "draft"),
        Key("l,right", "side(1)", "Go to the next note", "next", name="next_note"),
        Key("h,left", "side(-1)", "Go to the previous note", name="previous_note"),
        Key("w", "reword", "Write the hook, or reword a line of the index", "hook"),
        Key("e", "write", "Edit the note that stays, or else this one, and its hook", "write"),
        Key("c", "bring_closest", "Bring the closest note into the merge"),
        Key("i", "take_all", "Tick all of this note's passages", "tick all"),
        Key("K", "keep", "Keep the topic as it is", "keep"),
        Key("z", "zoom", "Let one note fill the screen, or go back"),
    ),
}


def bindings(keys: Iterable[Key]) -> list[BindingType]:
    return [Binding(key.keys, key.action, key.help, id=key.id) for key in keys]


def key_for(id: str) -> str:
    """Return the key that runs an action, for a message that names it."""
    return next(key.names[0] for keys in KEYS.values() for key in keys if key.id == id)


LOOKING = (*KEYS["Everywhere"], *_TAB_KEYS, *_VIEWS, HELP)
"""These change nothing, so they work while an audit runs."""

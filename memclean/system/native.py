"""The calls that differ between POSIX and Windows, each taken from the module for this system."""

import sys

if sys.platform == "win32":
    from memclean.system import windows as _system
else:
    from memclean.system import posix as _system

DEFAULT_EDITOR = _system.DEFAULT_EDITOR
MODE_BITS = _system.MODE_BITS

changed_ns = _system.changed_ns
command_words = _system.command_words
copy_access = _system.copy_access
copy_text = _system.copy_text
find_program = _system.find_program
for_popen = _system.for_popen
hard_link = _system.hard_link
is_held_open = _system.is_held_open
is_link = _system.is_link
is_open_for_writing = _system.is_open_for_writing
is_usable_path = _system.is_usable_path
make_subfolder = _system.make_subfolder
move_to_free_name = _system.move_to_free_name
on_signals_to_end = _system.on_signals_to_end
open_unfollowed = _system.open_unfollowed
remove_file = _system.remove_file
replace_file = _system.replace_file
sync_folder = _system.sync_folder
try_lock = _system.try_lock
why_irreplaceable = _system.why_irreplaceable

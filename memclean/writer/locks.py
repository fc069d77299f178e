"""Keep other writers out of a store."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from memclean.model.errors import Blocked
from memclean.system.atomic import cause_of
from memclean.system.locks import locked

WAIT_SECONDS = 2.0


@contextmanager
def store_locked(root: Path, others: Iterable[Path] = ()) -> Iterator[None]:
    """Lock the folder itself, which leaves no file and holds for any state folder."""
    with ExitStack() as stack:
        path = root
        try:
            stack.enter_context(locked(root, WAIT_SECONDS))
            for path in others:
                # No file is made in the store, and no folder for a tool that has never run.
                is_ours_to_make = path.parent.is_dir() and not path.is_relative_to(root)
                if path.exists() or is_ours_to_make:
                    stack.enter_context(locked(path, 0, create=not path.exists()))
        except TimeoutError:
            holder = "Another memclean is writing to" if path == root else "Another program holds"
            raise Blocked(f"{holder} {path}. Nothing was written; try again later.") from None
        except OSError as error:
            raise Blocked(f"{path} cannot be locked: {cause_of(error)}.") from None
        yield


def is_being_written(root: Path) -> bool:
    try:
        with locked(root, 0):
            return False
    except OSError as error:
        return isinstance(error, TimeoutError)

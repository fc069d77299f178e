"""What a git checkout's own files say about it. No git program is needed."""

from pathlib import Path

from msgspec import Struct

from memclean.sources.small_files import names_in, small_text


class Checkout(Struct, frozen=True):
    """A git checkout or worktree."""

    root: Path
    git_folder: Path
    common_folder: Path
    """The `.git` folder that all worktrees share."""

    @property
    def main_root(self) -> Path:
        """The checkout whose path names the memory store that all worktrees share."""
        return self.common_folder.parent if self.common_folder.name == ".git" else self.root

    @property
    def worktrees(self) -> list[Path]:
        listed = self.common_folder / "worktrees"
        pointers = ((name, _line(listed / name / "gitdir")) for name in names_in(listed))
        return [(listed / name / to).resolve().parent for name, to in pointers if to]

    def head(self) -> tuple[str | None, str | None]:
        """The branch, unless detached, and the commit, if there is one."""
        head = _line(self.git_folder / "HEAD")
        if not head.startswith("ref: "):
            return None, head or None
        ref = head.removeprefix("ref: ")
        packed = (small_text(self.common_folder / "packed-refs") or "").splitlines()
        packed_commit = next((row.split()[0] for row in packed if row.endswith(f" {ref}")), None)
        return ref.removeprefix("refs/heads/"), _line(self.common_folder / ref) or packed_commit


def checkout_of(path: Path) -> Checkout | None:
    """The checkout that a path lies in, if any."""
    for root in (path, *path.parents):
        git = root / ".git"
        if (pointer := _line(git)).startswith("gitdir: "):
            git = (root / pointer.removeprefix("gitdir: ")).resolve()
        if _line(git / "HEAD"):
            return Checkout(root, git, (git / _line(git / "commondir")).resolve())
    return None


def _line(path: Path) -> str:
    return (small_text(path) or "").partition("\n")[0].strip().replace("\0", "")

"""A repository's files and folders, looked up by how their paths end."""

from collections import defaultdict
from collections.abc import Iterable


class PathSet:
    def __init__(self, files: Iterable[str]) -> None:
        self._paths: set[str] = set()
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in files:
            while path and path not in self._paths:
                self._paths.add(path)
                folder, _, name = path.rpartition("/")
                self._by_name[name].append(path)
                path = folder

    def __contains__(self, path: str) -> bool:
        return path in self._paths

    def has_name(self, name: str) -> bool:
        return name in self._by_name

    def named(self, name: str) -> list[str]:
        return self._by_name.get(name, [])

    def ending_in(self, tail: str) -> list[str]:
        """The paths that end so. Notes often write routes/auth.py for api/routes/auth.py."""
        namesakes = self.named(tail.rpartition("/")[2])
        return [path for path in namesakes if path.endswith(f"/{tail}")]

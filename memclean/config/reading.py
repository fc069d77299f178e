"""Read one of memclean's own input files, however it was saved."""

from pathlib import Path

from memclean.model.errors import Blocked
from memclean.text.encoding import Decoded, decode


def read_input(file: Path, most_megabytes: int = 16) -> Decoded:
    try:
        if file.stat().st_size > most_megabytes << 20 or not file.is_file():
            raise Blocked(f"{file} is not a regular file of at most {most_megabytes} MB.")
        return decode(file.read_bytes())
    except OSError as error:
        raise Blocked(f"{file} cannot be read: {error.strerror}.") from None

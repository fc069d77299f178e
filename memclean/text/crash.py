"""Describe an unexpected error without showing any of the data that it may carry."""

from pathlib import PurePath
from traceback import extract_tb


def crash_message(error: BaseException) -> str:
    """Describe an unexpected error without any of the data that it may carry."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    frames = [frame for frame in extract_tb(error.__traceback__) if "memclean" in frame.filename]
    trail = " < ".join(f"{PurePath(f.filename).name}:{f.lineno}" for f in frames[:-4:-1])
    return (
        f"memclean hit a bug ({type(error).__name__} at {trail or 'an unknown place'}). "
        "Its message is withheld, because it may quote a secret."
    )

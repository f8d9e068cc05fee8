"""The one error that users see: bad usage or input, reported in a message with exit status 2."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Location:
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class InputError(Exception):
    """Names the cause and, where there is one, the remedy."""

    def __init__(self, message: str, at: Location | None = None) -> None:
        super().__init__(f"{at}: {message}" if at else message)


def unknown(kind: str, name: str, valid: Iterable[str], at: Location | None = None) -> InputError:
    """The error for a name that does not exist, with the nearest one that does."""
    names = list(valid)
    same_letters = [each for each in names if each.lower() == name.lower()]
    nearest = same_letters or difflib.get_close_matches(name, names, n=1, cutoff=0)
    hint = f"; the nearest is '{nearest[0]}'" if nearest else ""
    return InputError(f"unknown {kind} '{name}'{hint}", at)

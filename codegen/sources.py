"""What a plan is made from. This module is light, so that a run with nothing to do starts fast."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Sources:
    overrides: tuple[Path, ...] = ()
    known_failures: tuple[Path, ...] = ()
    traces: tuple[Path, ...] = ()
    schemas: tuple[Path, ...] = ()
    native_functions: Path | None = None  # by default the one that the torch wheel ships
    hand_written: bool = True
    full_size: bool = False
    ops: tuple[str, ...] = ()  # names and globs; none selects every op

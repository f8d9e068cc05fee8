"""One file that `--results` wrote, read and validated. docs/results.md describes the format."""

from enum import StrEnum
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, ValidationError, model_validator

from codegen.errors import InputError

MOST_SHARDS = 100_000


class Status(StrEnum):
    """In the order in which a reader wants them."""

    FAILED = "failed"
    KNOWN_FAILURE = "known_failure"
    PASSED = "passed"
    SKIPPED = "skipped"

    @property
    def label(self) -> str:
        return self.replace("_", " ")


class _Record(BaseModel):
    # Unknown keys are let through: a later release may add some without changing the format.
    model_config = ConfigDict(frozen=True, strict=True)


class Failure(_Record):
    check: str
    message: str
    script: str | None = None
    traits: dict[str, str] = {}
    known: str | None = None
    known_source: str | None = None
    cause: str = ""
    scope: dict[str, str] | None = None
    by_chance: bool = False


class Drift(_Record):
    cases: NonNegativeInt
    changed: NonNegativeInt
    ulps: NonNegativeInt

    @property
    def text(self) -> str:
        largest = f", by at most {self.ulps:,} ulp" if self.ulps else ""
        return f"{self.changed:,} of {self.cases:,} cases changed{largest}"


class LoadedKernel(_Record):
    op: str
    key: str
    library: str
    cases: NonNegativeInt = 0


class Refusal(_Record):
    sweep: str
    cases: NonNegativeInt
    message: str


class Unrun(_Record):
    reason: str
    source: str


class OpResult(_Record):
    status: Status
    reason: str | None = None
    cases: NonNegativeInt = 0
    kernel: str | None = None
    family: str = "other"
    origin: str | None = None
    device_fallback: bool = False
    checks: dict[str, Status] = {}
    failures: list[Failure] = []
    stale: list[str] = []
    stale_reasons: list[str] = []
    gave_up: bool = False
    unrun: list[Unrun] = []
    loaded: list[LoadedKernel] = []
    reference: str | None = None
    refusals: list[Refusal] = []
    lacks: list[str] = []
    too_slow: list[str] = []
    drift: Drift | None = None
    rerun: str | None = None

    def status_of(self, failure: Failure) -> Status:
        excused = failure.known or Status.KNOWN_FAILURE in (
            self.status,
            self.checks.get(failure.check),
        )
        return Status.KNOWN_FAILURE if excused else Status.FAILED

    @property
    def failures_worst_first(self) -> list[Failure]:
        return sorted(self.failures, key=lambda failure: self.status_of(failure) != Status.FAILED)

    @property
    def unexcused(self) -> list[Failure]:
        return [failure for failure in self.failures if self.status_of(failure) is Status.FAILED]

    @property
    def causes(self) -> list[str]:
        return sorted({failure.cause or failure.check for failure in self.unexcused})

    @property
    def headline(self) -> str:
        """One line on why the op did not simply pass."""
        if not self.failures:
            return self.reason or (self.drift.text if self.drift and self.drift.changed else "")
        worst = self.failures_worst_first[0]
        return (worst.known or worst.message).strip().partition("\n")[0]

    def checks_with(self, *statuses: Status) -> set[str]:
        return {check for check, status in self.checks.items() if status in statuses}


class SkippedRows(_Record):
    source: str
    reason: str
    rows: NonNegativeInt


class Trace(_Record):
    rows: NonNegativeInt
    run: NonNegativeInt
    skipped: list[SkippedRows] = []


class Shard(_Record):
    index: NonNegativeInt = 0
    total: int = Field(default=1, le=MOST_SHARDS)

    @model_validator(mode="after")
    def _index_is_in_range(self) -> Self:
        if self.index >= self.total:
            raise ValueError("index must be less than total")
        return self


class Section(_Record):
    """A part of the summary, as the engine wrote it."""

    title: str = ""
    title_of_zeros: str = ""
    counts: dict[str, NonNegativeInt]

    @property
    def counted(self) -> dict[str, int]:
        """The largest first."""
        ranked = sorted(self.counts.items(), key=lambda entry: (-entry[1], entry[0]))
        return {name: count for name, count in ranked if count}

    @property
    def zeros(self) -> list[str]:
        return sorted(name for name, count in self.counts.items() if not count)


class Results(_Record):
    format: Literal[1]
    incomplete: bool = False
    torch: str
    device: str
    seed: int
    kernels: str = "generated"
    known_failures: bool = True
    shard: Shard = Shard()
    against: str | None = None
    idle: str | None = None
    summary: list[Section] | None = None
    ops: dict[str, OpResult]
    trace: Trace | None = None


def general_reason(reason: str | None) -> str:
    return (reason or "no reason given").partition(": ")[0]


def read_results(path: Path) -> Results:
    try:
        return Results.model_validate_json(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text; give a file that --results wrote") from None
    except ValidationError as error:
        first = error.errors()[0]
        if first["loc"] == ("format",) and first["type"] == "literal_error":
            cause = f"its format is {first['input']!r}, and this release reads format 1"
        else:
            place = "".join(f"[{key!r}]" for key in first["loc"])
            cause = f"{place}: {first['msg']}" if place else first["msg"]
        raise InputError(f"{path}: not a results file that can be read: {cause}") from None

"""What a schema of the dispatcher says that its op writes."""

from collections.abc import Iterable
from typing import Any


def written_names(arguments: Iterable[Any]) -> list[str]:
    return [its.name for its in arguments if its.alias_info and its.alias_info.is_write]

"""The one language in which data files say when a rule, a source edit or an archive applies.

It maps each subject, such as compiler.version, to a test. All tests must hold. A test is one of:

    ">=1.19,<1.20"     a range of versions or numbers
    [source, wheel]    one of these values
    true, false        whether it is set
    {lacks: [avx]}     a list without one of these
    {matches: REGEX}   a list with such an item
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from packaging.specifiers import SpecifierSet
from pydantic import BaseModel, ConfigDict


class Data(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Lacks(Data):
    lacks: list[str]

    def found(self, items: Any) -> list[str]:
        return [item for item in self.lacks if item not in (items or ())]


class Matches(Data):
    matches: re.Pattern[str]

    def found(self, items: Any) -> list[str]:
        return [item for item in items or () if self.matches.search(item)]


Test = str | bool | list[str | bool] | Lacks | Matches
When = dict[str, Test]


def holds(when: When, subjects: Mapping[str, Any]) -> bool:
    return all(name in subjects and _passes(test, subjects[name]) for name, test in when.items())


def _passes(test: Test, value: Any) -> bool:
    if isinstance(test, bool):
        return bool(value) == test
    if isinstance(test, list):
        return value in test
    if isinstance(test, Lacks | Matches):
        return bool(test.found(value))
    return satisfies(str(value), test)


def release(version: str | None) -> str | None:
    """The numbers that a version starts with: 1.15.5 of 1.15.5+nv22.01."""
    match = re.match(r"[0-9]+(\.[0-9]+)*", version or "")
    return match[0] if match else None


@cache
def satisfies(version: str, specifier: str) -> bool:
    numbers = release(version)
    return numbers is not None and numbers in SpecifierSet(specifier)

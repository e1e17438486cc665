"""What is asked of a resolver, spelt one way, so that it can be a key in the lock file."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal, Self, get_args

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import Specifier
from packaging.utils import canonicalize_name, canonicalize_version
from packaging.version import InvalidVersion
from pydantic import PrivateAttr

from tensorsmith.conditions import Data
from tensorsmith.errors import SettingsError
from tensorsmith.settings.model import Platform
from tensorsmith.supply.file import File, Package
from tensorsmith.words import redact

# The glibc that each of the older platform tags stands for.
OLD_MANYLINUX = {"manylinux1": "2.5", "manylinux2010": "2.12", "manylinux2014": "2.17"}

REQUIREMENT_LIMIT = 500


@dataclass(frozen=True)
class Notes:
    """What goes with a request, and is no part of its identity."""

    stack: str = field(default="", compare=False)
    inventory: str = field(default="", compare=False)
    # For the kind "source": the file, or the URL with its credentials.
    source: File | str = field(default="", compare=False)
    # What the setup.py of a compiled package may import without saying so.
    may_import: Sequence[str] = field(default=(), compare=False)


class Request(Data):
    _notes: Notes = PrivateAttr(Notes())

    kind: Literal["conda", "pip", "source"]
    platform: str
    glibc: str
    python: str = ""
    requirements: tuple[str, ...]
    from_source: tuple[str, ...] = ()
    dependencies: bool = True
    # Limits on packages that something else may need.
    constraints: tuple[str, ...] = ()
    # NAME==VERSION of what is installed in another way.
    provided: tuple[str, ...] = ()
    from_second_index: tuple[str, ...] = ()

    @property
    def notes(self) -> Notes:
        return self._notes

    def noted(self, **notes: Any) -> Self:
        copy = self.model_copy()
        copy._notes = replace(self._notes, **notes)
        return copy

    @property
    def architecture(self) -> str:
        return self.platform.removeprefix("linux-")

    def is_met_by(self, packages: Sequence[Package]) -> bool:
        """As far as names and versions show. What the packages need in turn is left to the smoke test."""
        if self.kind == "source":
            return len(packages) == 1
        found = {package.name: package for package in packages}
        built = all(found[name].kind == "sdist" for name in self.from_source if name in found)
        meets = _meets_conda if self.kind == "conda" else _meets_pip
        return len(found) == len(packages) and built and all(meets(text, found) for text in self.requirements)

    def summary(self) -> str:
        return f"the {self.kind} packages {', '.join(self.requirements)}"

    def describe(self) -> str:
        python = f"Python {self.python} on " if self.python else ""
        return f"{python}{self.platform} with glibc {self.glibc}"


@cache
def name_in(requirement: str) -> str:
    """Kept, since parsing is slow and each host of a fleet has the same requirements."""
    return canonicalize_name(Requirement(requirement).name)


def _meets_pip(text: str, found: Mapping[str, Package]) -> bool:
    try:
        requirement = Requirement(text)
        package = found.get(requirement.name)
        # A marker is about the host's Python, and may rule the line out.
        return bool(requirement.marker) or (
            package is not None and requirement.specifier.contains(package.version, prereleases=True)
        )
    except (InvalidRequirement, InvalidVersion):
        return False


def _meets_conda(text: str, found: Mapping[str, Package]) -> bool:
    """Only a series of versions is compared, as in python=3.7 or "hdf5 1.10.* nompi*"."""
    match = re.match(r"([^ =<>!~]*)(?:[ =]([0-9.]*[0-9])(?:\.\*)?(?: |$))?", text)
    if not match or match[1] not in found:
        return False
    return (
        not match[2]
        or re.match(rf"{re.escape(match[2])}(?![0-9])", f"{found[match[1]].version}.0.0") is not None
    )


def conda_request(specs: Sequence[str], platform: str, glibc: str, provided: Collection[str] = ()) -> Request:
    _check_target(platform, glibc)
    requirements = tuple(sorted(set(map(_conda_spelling, specs))))
    return Request(
        kind="conda",
        platform=platform,
        glibc=glibc,
        requirements=requirements,
        provided=tuple(sorted(provided)),
    )


def source_request(source: File | str, platform: str, glibc: str) -> Request:
    name = f"sha256:{source.sha256}" if isinstance(source, File) else redact(source)
    return Request(kind="source", platform=platform, glibc=glibc, requirements=(name,)).noted(source=source)


def pip_request(
    requirements: Sequence[str],
    python: str,
    platform: str,
    glibc: str,
    from_source: Collection[str],
    dependencies: bool,
    constraints: Collection[str] = (),
    provided: Collection[str] = (),
    from_second_index: Collection[str] = (),
) -> Request:
    _check_target(platform, glibc)
    if not re.fullmatch(r"3\.[0-9]{1,2}(\.[0-9]{1,2})?", python):
        raise _invalid(f"{python!r} is not a version of Python 3.", 'Write python.version like "3.7".')
    return Request(
        kind="pip",
        platform=platform,
        glibc=glibc,
        python=python,
        requirements=tuple(sorted(set(map(_pip_spelling, requirements)))),
        from_source=tuple(sorted({canonicalize_name(name) for name in from_source})),
        dependencies=dependencies,
        constraints=tuple(sorted(set(map(_pip_spelling, constraints)))),
        provided=tuple(sorted(provided)),
        from_second_index=tuple(sorted(from_second_index)),
    )


def _invalid(cause: str, remedy: str) -> SettingsError:
    return SettingsError.of("requirement-invalid", redact(cause), remedy)


def _check_target(platform: str, glibc: str) -> None:
    if platform not in get_args(Platform):
        raise _invalid(f"{platform!r} is not a known platform.", f"Use {' or '.join(get_args(Platform))}.")
    if not re.fullmatch(r"2\.(1[7-9]|[2-9][0-9])", glibc):
        raise _invalid(f"Packages cannot be resolved for glibc {glibc!r}.", 'Set glibc to "2.17" or later.')


def _check_length(text: str) -> None:
    if len(text) > REQUIREMENT_LIMIT:
        cause = f"The requirement {redact(text)[:40]!r}… is longer than {REQUIREMENT_LIMIT} characters."
        raise _invalid(cause, "Give a name and a version.")


@cache
def _conda_spelling(spec: str) -> str:
    _check_length(spec)
    text = re.sub(r" ?([=<>!~,|]+) ?", r"\1", " ".join(spec.lower().split()))
    # No colon, slash or bracket: those could name another channel.
    match = re.fullmatch(r"([a-z0-9_][a-z0-9_.-]*)([ =<>!~][a-z0-9_.*+=<>!~,| ]*)?", text)
    if not match:
        raise _invalid(f"{spec!r} is not a conda requirement.", "Write it like hdf5=1.10.5.")
    name, version = match[1], match[2] or ""
    if series := re.fullmatch(r"(?:==?| )([a-z0-9_.]+?)\.?\*", version):
        version = f"={series[1]}"
    return name + version


@cache
def _pip_spelling(text: str) -> str:
    _check_length(text)
    remedy = "Give a name and a version, as in packages: {pandas: 1.1.5}."
    try:
        requirement = Requirement(text.strip())
    except InvalidRequirement:
        raise _invalid(f"{text!r} is not a pip requirement.", remedy) from None
    if requirement.url:
        raise _invalid(f"The requirement for {requirement.name} names a URL.", remedy)
    extras = ",".join(sorted({canonicalize_name(extra) for extra in requirement.extras}))
    return "".join(
        [
            canonicalize_name(requirement.name),
            f"[{extras}]" if extras else "",
            ",".join(sorted(set(map(_specifier_spelling, requirement.specifier)))),
            f"; {requirement.marker}" if requirement.marker else "",
        ]
    )


def _specifier_spelling(specifier: Specifier) -> str:
    if specifier.operator == "===":
        return str(specifier)
    # 1.12 and 1.12.0 are one version, but ~=1.12 and ~=1.12.0 are two ranges.
    version = canonicalize_version(specifier.version, strip_trailing_zero=specifier.operator != "~=")
    return specifier.operator + version

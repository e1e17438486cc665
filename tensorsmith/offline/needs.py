"""Runs the tasks to list all that they need, going on past whatever cannot be had."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Unpack

from tensorsmith.errors import Problem, TensorsmithError
from tensorsmith.host.probe import HostState
from tensorsmith.offline.anyhost import UnknownFacts
from tensorsmith.recipe import Recipe
from tensorsmith.settings.model import Settings
from tensorsmith.supply.cache import Cache
from tensorsmith.supply.file import File, FilesWanted, Package
from tensorsmith.supply.lock import Lock
from tensorsmith.supply.supplier import PipOptions, Rehearsal, Supplier, placeholder
from tensorsmith.task import all_tasks
from tensorsmith.units import Unit, leaves
from tensorsmith.words import size

# Refusals that leave a file unnamed. The others are about the host, or do not change what is needed.
_UNNAMED_FILE = (
    "unknown-release",
    "no-version",
    "requirements-unreadable",
    "requirement-conflict",
    "settings",
)
_OTHER_ARCHITECTURE = "wrong-architecture"


@dataclass
class Downloads:
    """Gets files into the cache, trying each only once."""

    cache: Cache
    show: Callable[[str], None] = lambda text: None
    failures: dict[tuple[File, str], Sequence[Problem]] = field(default_factory=dict)

    def get(self, file: File, settings: Settings) -> Path:
        def progress(done: int, total: int | None) -> None:
            self.show(f"downloading {file.name}, {size(done)}" + (f" of {size(total)}" if total else ""))

        attempt = (file, settings.mirrors.model_dump_json())
        if attempt not in self.failures:
            try:
                return self.cache.fetch(file, settings.mirrors, progress)
            except TensorsmithError as error:
                self.failures[attempt] = error.problems
        raise TensorsmithError(*self.failures[attempt])


class Needs(Supplier):
    """A supplier that notes what it is asked for, and answers with placeholders where it fails."""

    def __init__(self, lock: Lock, downloads: Downloads, settings: Settings, host: HostState) -> None:
        super().__init__(lock, downloads.cache, settings, host.platform)
        # Downloads, and the user's own. What tensorsmith ships or derives is made again anywhere.
        self.files: dict[File, None] = {}
        self.own: dict[Path, File] = {}
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self._downloads = downloads
        self._rehearsal = Rehearsal(lock, self.cache, settings, host.platform)
        self._placeholders: set[File] = set()
        self._refusals = set(_UNNAMED_FILE)

        self.recipe = Recipe(settings, host, self)
        self.problems += _run_tasks(self.recipe)
        self.problems += [problem for problem in self.recipe.problems if problem.id in self._refusals]
        for unit in self.recipe.units:
            self._note([unit.inputs, unit.using, unit.parts])

    def conda(self, *specs: str, provided: Collection[str] = ()) -> list[Package]:
        try:
            return super().conda(*specs, provided=provided)
        except TensorsmithError as error:
            return self._instead(error, self._rehearsal.conda(*specs))

    def pip(self, wanted: Sequence[str], **options: Unpack[PipOptions]) -> list[Package]:
        try:
            return super().pip(wanted, **options)
        except TensorsmithError as error:
            return self._instead(error, self._rehearsal.pip(wanted, **options))

    def source(self, address: Path | str, may_import: Sequence[str] = ()) -> Package:
        try:
            package = super().source(address, may_import)
        except TensorsmithError as error:
            self._refusals.update(problem.id for problem in error.problems)
            raise
        if isinstance(address, Path):
            self.own[address], self.files[package.file] = package.file, None
        return package

    def path(self, file: File) -> Path:
        if file in self._placeholders or not file.sha256:
            raise TensorsmithError()
        self._note(file)
        return self._downloads.get(file, self.settings)

    def member(self, package: Package, name: str) -> File:
        self.path(package.file)
        return super().member(package, name)

    def quick_to_unpack(self, package: Package) -> File:
        return package.file

    def look_inside(self, units: Iterable[Unit]) -> None:
        """Adds what shows only in the units' details, such as the archives that a source tree declares."""
        # What the tasks have observed follows from the settings, and so holds for every host.
        known = {name: value for name, value in self.recipe.observed.items() if value}
        for unit in units:
            outcomes = []
            for guess in unit.variants():
                self.recipe.observed = {**guess, **known}
                outcomes.append(self._detail(unit))
            # An edit that does not fit may be one that no host of this lab needs.
            found = self.problems if all(outcomes) else self.warnings
            found += [problem for problems in outcomes for problem in problems]

    def _detail(self, unit: Unit) -> list[Problem]:
        facts = self.recipe.host.facts
        if isinstance(facts, UnknownFacts):
            facts.missed = 0
        try:
            self._note(unit.details().values)
        except TensorsmithError as error:
            self._note(error.files if isinstance(error, FilesWanted) else ())
            if not (isinstance(facts, UnknownFacts) and facts.missed):
                # Whoever gets `files` will meet these again.
                unavailable = {each for problems in self._downloads.failures.values() for each in problems}
                return [problem for problem in error.problems if problem not in unavailable]
        return []

    def _local(self, path: Path, sha256: str | None) -> File:
        try:
            file = self.own[path] = super()._local(path, sha256)
        except TensorsmithError as error:
            # The recipe will add the setting's name.
            self._refusals.update(problem.id for problem in error.problems)
            raise
        self.files[file] = None
        return file

    def _note(self, values: Any) -> None:
        self.files |= {value: None for value in leaves(values) if isinstance(value, File) and value.urls}

    def _instead(self, error: TensorsmithError, packages: list[Package]) -> list[Package]:
        self.problems += error.problems
        self._placeholders.update(package.file for package in packages)
        return packages


class _Names(Rehearsal):
    """A file for another platform need not be here."""

    def _local(self, path: Path, sha256: str | None) -> File:
        return placeholder(path.name)


def why_not_for(settings: Settings, host: HostState, lock: Lock, cache: Cache) -> str | None:
    """Why no host of this platform can have these settings. It takes no download."""
    if host.platform not in settings.platforms and not settings.waives("platform"):
        return f"the stack is for {' or '.join(settings.platforms)}"
    recipe = Recipe(settings, host, _Names(lock, cache, settings, host.platform))
    _run_tasks(recipe)
    for problem in recipe.problems:
        if problem.id == _OTHER_ARCHITECTURE:
            return f"its files are for another architecture ({problem.cause.removesuffix('.')})"
    return None


def _run_tasks(recipe: Recipe) -> Sequence[Problem]:
    try:
        recipe.run_tasks(all_tasks())
    except TensorsmithError as error:
        return error.problems
    return ()


def merged(problems: Iterable[Problem]) -> list[Problem]:
    """Problems with the same way out become one, with a line for each cause."""
    causes: dict[tuple[str, str], dict[str, None]] = {}
    for problem in problems:
        causes.setdefault((problem.id, problem.remedy), {})[problem.cause] = None
    return [Problem(id, "\n".join(lines), remedy) for (id, remedy), lines in causes.items()]

"""Resolves all that the stack, its tasks and the lab's projects ask for. The stack's own pins win."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tensorsmith.errors import TensorsmithError
from tensorsmith.recipe import Recipe
from tensorsmith.settings.report import Location
from tensorsmith.supply.file import Package
from tensorsmith.supply.request import name_in
from tensorsmith.supply.supplier import Rehearsal, requirements
from tensorsmith.task import task
from tensorsmith.tasks.common.markers import applies
from tensorsmith.tasks.common.requests import frameworks
from tensorsmith.tasks.common.wheels import resolve
from tensorsmith.tasks.projects.lines import CondaLine, Lines, PipLine
from tensorsmith.tasks.projects.reading import read_projects

CONFLICT = "requirement-conflict"
# These come from PyPI, pinned, like every other package.
FROM_PYPI = ("pip", "setuptools", "wheel", "packaging")


@dataclass(frozen=True)
class Resolved:
    # Without the frameworks, which their own tasks install.
    pip: list[Package]
    conda: list[Package]
    # The exact versions that the settings and the tasks ask for.
    pins: dict[str, str]


def python_packages(recipe: Recipe, *specs: str, provided: Sequence[str] = ()) -> list[Package]:
    return recipe.supplier.conda(f"python={recipe.settings.python.version}", "pip", *specs, provided=provided)


@task("Projects' requirements", on_demand=True)
def projects(recipe: Recipe) -> Resolved:
    return _Resolution(recipe).resolved()


class _Resolution:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.lines: Lines = read_projects(recipe.supplier)
        asked = recipe.asked["packages"]
        self.raised = {name: pin for each in asked for name, pin in each.pins.items()}
        self.pins = recipe.settings.pins | self.raised
        self.of_tasks = [text for each in asked for text in each.requirements]
        self.frameworks = {name: each.version for name, each in frameworks(recipe).items()}
        # The version of each package that no line can move, and who chose it.
        self.fixed = {name: (pin, f"packages.{name} is {pin}") for name, pin in self.pins.items()}
        for name, each in frameworks(recipe).items():
            self.fixed[name] = each.version, f"the stack has {each.title} {each.version}"

    def resolved(self) -> Resolved:
        recipe, lines = self.recipe, self.lines
        recipe.problems += lines.problems
        for warning in dict.fromkeys(lines.warnings):
            recipe.warn(warning.id, warning.cause, warning.remedy)
        direct = self._direct_packages()
        conda = [line for line in lines.conda if not self._is_settled(line)]
        pip = [line for line in lines.pip if applies(recipe, line.requirement.marker) and self._fits(line)]
        with self._naming([*pip, *conda]):
            packages = self._from_pip(pip, direct)
            self._check_hashes(packages, pip)
            return Resolved(packages, self._from_conda(conda, packages), self.pins)

    def _direct_packages(self) -> list[Package]:
        """What each one requires joins the lines of the file that names it."""
        found: dict[str, Package] = {}
        for line in self.lines.sources:
            if not applies(self.recipe, line.marker):
                continue
            try:
                package = self.recipe.supplier.source(line.source, may_import=["numpy"])
            except TensorsmithError as error:
                self.recipe.problems += [
                    replace(it, cause=f"{line.place}: {it.cause}") for it in error.problems
                ]
                continue
            if not package.name:  # A rehearsal does not look inside.
                continue
            if package.name in self.fixed:
                self._fits(PipLine(Requirement(f"{package.name}=={package.version}"), line.place))
                if package.name not in found:
                    cause = f"{line.place} is not used, because {self.fixed[package.name][1]}."
                    self.recipe.warn(
                        "source-unused", cause, f"To use it, set packages.{package.name} to null."
                    )
                    continue
            else:
                found[package.name] = package
                self.fixed[package.name] = package.version, f"{line.place} gives {package.version}"
            for requirement in map(Requirement, package.requires):
                if applies(self.recipe, requirement.marker, line.extras):
                    requirement.marker = None
                    self.lines.pip.append(PipLine(requirement, line.place))
        return list(found.values())

    def _is_settled(self, line: CondaLine) -> bool:
        """Whether conda need not bring it. Where PyPI brings a package, the line's version holds there."""
        name = canonicalize_name(line.name)
        try:
            requirement = Requirement(name + re.sub(r"(^|,)(?=\d)", r"\1==", line.version))
        except InvalidRequirement:  # Such as _libgcc_mutex, or openssl 1.1.1d.
            return False
        wanted = requirement.specifier
        if name == "python":
            version = self.recipe.settings.python.version
            # For 3.7, a host gets its last release. A line that names an earlier one means the same series.
            series = re.sub(r"^==(\d+\.\d+)\.[\d.*]+$", r"==\1.*", str(wanted))
            if not any(SpecifierSet(series).contains(each) for each in (version, f"{version}.99")):
                self._conflict(
                    line.place, f"python{wanted}", f"python.version is {version}", "python.version"
                )
            return True
        from_pip = name in self.fixed or name in FROM_PYPI
        self.lines.pip.append(PipLine(requirement, line.place, constraint=not from_pip))
        return from_pip

    def _fits(self, line: PipLine) -> bool:
        if line.name not in self.fixed:
            return True
        version, why = self.fixed[line.name]
        if line.requirement.specifier.contains(version, prereleases=True):
            return True
        setting = "the stack" if line.name in self.frameworks else f"packages.{line.name}"
        self._conflict(line.place, f"{line.name}{line.requirement.specifier}", why, setting)
        return False

    def _conflict(self, place: Location, asked: str, why: str, setting: str) -> None:
        remedy = (
            f"Change that line or {setting}. To drop such lines and keep the stack, set waive: [{CONFLICT}]."
        )
        self.recipe.refuse(CONFLICT, f"{place} asks for {asked}, and {why}.", remedy)

    def _from_pip(self, lines: list[PipLine], direct: list[Package]) -> list[Package]:
        settings = self.recipe.settings
        own = self.frameworks | {package.name: package.version for package in direct}
        named = {key: text for key, text in settings.packages.items() if key not in self.raised}
        wanted = [*requirements(named | self.raised), *self.of_tasks]
        texts = {line: _without_marker(line.requirement) for line in lines if line.name not in own}
        wanted += [text for line, text in texts.items() if not line.constraint]
        if settings.requirements:
            wanted += [] if "pip" in self.pins else ["pip"]
        # A task that asks the index for its framework wants that wheel's requirements.
        from_index = set(map(name_in, self.of_tasks))
        # With exact pins alone, the request stays the one that lock files already answer.
        is_plain = not (lines or direct) and settings.packages == settings.pins
        provided = [f"{name}=={version}" for name, version in own.items() if name not in from_index]
        packages = resolve(
            self.recipe,
            wanted,
            constraints=[f"{line.name}{line.requirement.specifier}" for line in texts if line.constraint],
            provided=[] if is_plain else provided,
        )
        self.recipe.observed |= {f"resolved.{package.name}": True for package in direct}
        return [*(package for package in packages if package.name not in own), *direct]

    def _check_hashes(self, packages: list[Package], lines: list[PipLine]) -> None:
        files = {package.name: package.file for package in packages}
        for line in () if isinstance(self.recipe.supplier, Rehearsal) else lines:
            file = files.get(line.name)
            if file and line.hashes and f"sha256:{file.sha256}" not in line.hashes:
                cause = (
                    f"{line.place} allows only certain files, and {file.name} has the sha256 {file.sha256}."
                )
                remedy = "If you trust that file, add its hash to the line."
                self.recipe.refuse("requirement-hash", cause, remedy, waivable=False)

    def _from_conda(self, lines: list[CondaLine], from_pip: list[Package]) -> list[Package]:
        recipe = self.recipe
        versions = self.frameworks | {package.name: package.version for package in from_pip}
        lines = [line for line in lines if canonicalize_name(line.name) not in versions]
        if recipe.settings.python.env:
            for line in lines:
                cause = f"{line.place} asks for the conda package {line.name}, and python.env is set."
                recipe.refuse("setting-ignored", cause, "Install it there with conda, or drop python.env.")
            return []
        if not lines:
            return [package for package in python_packages(recipe) if package.name not in FROM_PYPI]
        # conda must choose builds that suit what pip installs, such as the stack's numpy.
        provided = [f"{name}=={version}" for name, version in versions.items() if version]
        packages = python_packages(recipe, *(line.spec for line in lines), provided=provided)
        return [package for package in packages if canonicalize_name(package.name) not in versions]

    @contextmanager
    def _naming(self, lines: Sequence[PipLine | CondaLine]) -> Iterator[None]:
        """A resolver names the packages that conflict. This adds where each was asked for."""
        try:
            yield
        except TensorsmithError as error:
            if not (error.problems and error.problems[0].id.endswith("-unsolvable")):
                raise
            problem = error.problems[0]
            words = set(
                map(canonicalize_name, re.findall(r"\w(?:[\w.-]*\w)?", problem.cause.partition("\n")[2]))
            )
            places = [
                f"{line.place} asks for {line.name}"
                for line in lines
                if canonicalize_name(line.name) in words
            ]
            places += [why for name, (_, why) in self.fixed.items() if name in words] if places else []
            cause = "\n  ".join([problem.cause, *dict.fromkeys(places)])
            raise TensorsmithError(replace(problem, cause=cause)) from None


def _without_marker(requirement: Requirement) -> str:
    return str(requirement).partition(";")[0]

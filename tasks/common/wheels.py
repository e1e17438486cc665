"""A wheel for every pin: the index's, or one that a host builds from the sdist."""

from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tensorsmith.errors import TensorsmithError
from tensorsmith.host.scripts import render, shipped
from tensorsmith.recipe import Recipe
from tensorsmith.settings.model import Sdist
from tensorsmith.supply.file import File, Package
from tensorsmith.supply.supplier import PipOptions, requirements
from tensorsmith.supply.uv import VERSION_VARIABLES
from tensorsmith.tasks.common.markers import applies
from tensorsmith.tasks.common.paths import COMPILING, check_paths
from tensorsmith.tasks.sources.details import safe_archive
from tensorsmith.units import Build

# An environment's links to the libraries that its compiled packages use.
LIBRARY_LINKS = "opt/tensorsmith"
BUILD_BASICS = ("setuptools", "wheel")


def resolve(recipe: Recipe, wanted: Sequence[str], **options: Unpack[PipOptions]) -> list[Package]:
    options["from_source"] = [name for name, sdist in recipe.settings.sdists.items() if sdist.always]
    packages = recipe.supplier.pip(wanted, **options)
    recipe.observed |= {f"resolved.{package.name}": True for package in packages}
    return packages


def wheels(recipe: Recipe, packages: Sequence[Package], above: Sequence[str] = ()) -> dict[str, File | Build]:
    return {
        package.name: _build(recipe, package, above) if package.kind == "sdist" else package.file
        for package in packages
    }


def libraries(recipe: Recipe, packages: Sequence[Package]) -> dict[str, Any]:
    """What the packages that we compile are linked to: a tree, or a path on the host, by name."""
    found = {}
    for package in packages:
        for name in _sdist(recipe, package).libraries if package.kind == "sdist" else ():
            if name in recipe.tasks:
                found[name] = recipe.need(name)
            else:
                cause = f"sdists.{package.name}.libraries names {name}, which no task provides."
                recipe.refuse("unknown-library", cause, "Name hdf5 or blas.", waivable=False)
    return found


def installer(recipe: Recipe) -> dict[str, File]:
    """pip runs from its wheel, so that installing never depends on what an environment holds."""
    pins = _basics(recipe, "pip")
    (pip,) = recipe.supplier.pip(requirements(pins) or ["pip"], dependencies=False)
    scripts = ("install_wheels", "list_wheel_files")
    return {"pip": pip.file, **{name: recipe.supplier.cache.local(shipped(f"{name}.py")) for name in scripts}}


def reusable(recipe: Recipe) -> str:
    """The option of that name, for a layer of the Python environment."""
    return render("reusable.sh.j2", python=recipe.settings.python.minor)


def versions(packages: Sequence[Package]) -> dict[str, str]:
    return {package.name: package.version for package in packages}


def _sdist(recipe: Recipe, package: Package) -> Sdist:
    return _described(recipe).get(package.name) or Sdist(compiles=not package.pure)


def _described(recipe: Recipe) -> dict[str, Sdist]:
    asked = {name: sdist for request in recipe.asked["packages"] for name, sdist in request.sdists.items()}
    return asked | recipe.settings.sdists


def _basics(recipe: Recipe, *names: str) -> Mapping[str, str]:
    return {name: version for name, version in recipe.settings.build_packages.items() if name in names}


def _build_requirements(recipe: Recipe, package: Package, sdist: Sdist) -> list[str]:
    """An entry in `sdists` says it all. Without one, the sdist's own files do."""
    pins = {**_basics(recipe, *BUILD_BASICS), **sdist.requires}
    numpy, own = recipe.expected.get("packages", {}).get("numpy"), []
    declared = () if package.name in _described(recipe) else package.builds_with
    # Many compiled packages import numpy in setup.py, and do not say so.
    for each in map(
        Requirement, (*declared, "numpy") if declared and numpy and not package.pure else declared
    ):
        name = canonicalize_name(each.name)
        if name == package.name or not applies(recipe, each.marker):
            continue
        if numpy and name in ("numpy", "oldest-supported-numpy"):
            pins["numpy"] = numpy  # A module runs only with a numpy that is at least as new as its build's.
        elif not (name in pins and each.specifier.contains(pins[name])):
            pins.pop(name, None)
            own.append(str(each).partition(";")[0])
    return [*requirements(pins), *(name for name in BUILD_BASICS if name not in pins), *own]


def _build(recipe: Recipe, package: Package, above: Sequence[str]) -> Build:
    if package.name in above:
        cause = f"Building {' needs '.join([*above, package.name])} from source goes round in a circle."
        raise TensorsmithError.of(
            "sdist-cycle", cause, "In sdists.NAME.requires, name a version that has a wheel."
        )
    sdist = _sdist(recipe, package)
    needed = resolve(recipe, _build_requirements(recipe, package, sdist))
    linked = libraries(recipe, [package])
    compiler = recipe.need("compiler") if sdist.compiles else None
    problems = [*compiler.problems, *check_paths(recipe, COMPILING)] if compiler else []
    return recipe.build(
        f"wheel-{package.name}",
        f"the wheel of {package.name} {package.version}",
        "sdist.sh.j2",
        inputs={
            "sdist": package.file,
            "python_version": recipe.settings.python.minor,
            "requires": versions(needed),
            "libraries": {name: library.identity for name, library in linked.items()},
            "environment": sdist.environment,
            "compiler_kind": compiler and compiler.identity,
            **({"subdirectory": package.subdirectory} if package.subdirectory else {}),
        },
        using={
            **installer(recipe),
            "python": recipe.need("build_python"),
            "compiler": compiler and compiler.values,
            "name": package.name,
            "version_variables": dict.fromkeys(VERSION_VARIABLES, package.version),
            "parallel": sdist.parallel,
            "wheels": list(wheels(recipe, needed, [*above, package.name]).values()),
            "folders": {name: library.home for name, library in linked.items()},
            # A build requirement that we compiled needs its own libraries to be imported.
            "links": {name: library.home for name, library in libraries(recipe, needed).items()},
            "link_folder": LIBRARY_LINKS,
        },
        details=safe_archive(recipe, package.file),
        problems=problems,
        compiles=sdist.compiles,
    )

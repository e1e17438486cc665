"""What TensorFlow asks of the stack's other packages."""

import zipfile
from collections.abc import Mapping
from importlib.metadata import PathDistribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from tensorsmith.conditions import holds
from tensorsmith.errors import TensorsmithError
from tensorsmith.recipe import Recipe
from tensorsmith.settings.model import Sdist
from tensorsmith.supply.request import name_in
from tensorsmith.supply.supplier import Rehearsal
from tensorsmith.tasks.common.releases import component_data
from tensorsmith.tasks.common.requests import Framework, PackageRequest
from tensorsmith.tasks.cuda.prebuilt import Prebuilt
from tensorsmith.tasks.tensorflow.release import table
from tensorsmith.tasks.tensorflow.settings import TensorFlow
from tensorsmith.tasks.tensorflow.wheel import DISTRIBUTIONS, official_project


def package_request(recipe: Recipe, settings: TensorFlow, cuda: Prebuilt | None) -> PackageRequest:
    """`cuda` is the CUDA to download, if any."""
    data, pins = component_data("undeclared.yaml")["tensorflow"], recipe.settings.pins
    subjects = {
        "version": settings.version,
        "python": recipe.settings.python.minor,
        "platform": recipe.host.platform,
    }
    undeclared = [
        text for entry in data["requirements"] if holds(entry["when"], subjects) for text in entry["add"]
    ]
    further = [text for text in [*undeclared, *(cuda.pip if cuda else ())] if name_in(text) not in pins]
    return PackageRequest(
        requirements=[*_declared(recipe, settings, cuda.extra if cuda else None), *further],
        framework=Framework("tensorflow", "TensorFlow", settings.version, DISTRIBUTIONS),
        sdists={name: Sdist(**sdist) for name, sdist in data["sdists"].items()},
    )


def _declared(recipe: Recipe, settings: TensorFlow, extra: str | None) -> list[str]:
    known = _known(recipe, settings)
    # Nothing is left to choose then, and lock files and bundles have their answer under this list.
    if known and all(name_in(text) in recipe.settings.pins for text in known):
        return known
    if project := official_project(recipe, settings):
        # The resolver reads the wheel's requirements, so a plan does not have to download it.
        return [f"{project}{f'[{extra}]' if extra else ''}=={settings.version}"]
    remote = settings.method == "wheel" and settings.file and settings.file.url
    if settings.file and remote and not isinstance(recipe.supplier, Rehearsal):
        file, supplier = recipe.supplier.file(settings.file), recipe.supplier
        return supplier.cache.memo(f"wheel-requires:{file.sha256}", lambda: _declared_in(supplier.path(file)))
    return known


def _known(recipe: Recipe, settings: TensorFlow) -> list[str]:
    """The requirements that can be had with no network: from the user's own wheel, or else from data."""
    path = recipe.supplier.readable(settings.file) if settings.method == "wheel" and settings.file else None
    if path and zipfile.is_zipfile(path):
        return _declared_in(path)
    known = table("requires").items()
    return [text for versions, texts in known if settings.version in SpecifierSet(versions) for text in texts]


def check_pins(recipe: Recipe, settings: TensorFlow, pins: Mapping[str, str]) -> None:
    """The resolver would find these too, but only with a network, and one at a time."""
    for name in sorted(pins.keys() & set(DISTRIBUTIONS)):
        if name != "tensorflow" or not SpecifierSet(f"=={pins[name]}").contains(settings.version):
            cause = f"packages.{name} is {pins[name]}, beside the stack's own TensorFlow {settings.version}."
            remedy = (
                "Remove it. Choose TensorFlow with tensorflow.version, tensorflow.method and tensorflow.cuda."
            )
            recipe.refuse("tensorflow-in-packages", cause, remedy, waivable=False)
    for requirement in map(Requirement, _known(recipe, settings)):
        name = canonicalize_name(requirement.name)
        # A marker is about the host's Python, and is left to the resolver.
        if name not in pins or requirement.marker:
            continue
        if not requirement.specifier.contains(pins[name], prereleases=True):
            recipe.refuse(
                "pin-for-tensorflow",
                f"TensorFlow {settings.version} requires {requirement}, and packages.{name} is {pins[name]}.",
                f"Set packages.{name} to a version that fits.",
                waivable=False,
            )


def _declared_in(wheel: Path) -> list[str]:
    if not zipfile.is_zipfile(wheel):
        cause = "The file that tensorflow.file names is not a wheel."
        raise TensorsmithError.of("wheel-damaged", cause, "Give the URL and sha256 of a wheel.")
    with zipfile.ZipFile(wheel) as archive:
        folders = [
            name.removesuffix("METADATA")
            for name in archive.namelist()
            if name.endswith(".dist-info/METADATA")
        ]
        requires = folders and PathDistribution(zipfile.Path(archive, folders[0])).requires
    return [text for text in requires or [] if "extra" not in str(Requirement(text).marker)]

"""Trees of conda-forge packages, solved on the controller and installed offline."""

from collections.abc import Sequence

from tensorsmith.recipe import Recipe
from tensorsmith.supply.file import Package
from tensorsmith.tasks.common.paths import CONDA, check_paths
from tensorsmith.units import Details, InstallOptions, Tree


def conda_options(recipe: Recipe, packages: Sequence[Package], *, tool: bool = False) -> InstallOptions:
    """The values that conda.sh.j2 needs."""
    supplier = recipe.supplier
    installer = next(package for package in supplier.conda("micromamba") if package.name == "micromamba")

    def details() -> Details:
        # Only Python, since a plan downloads no other package.
        files = [supplier.quick_to_unpack(each) if each.name == "python" else each.file for each in packages]
        # Unpacked here, since a host may have no bzip2.
        return Details({"micromamba": supplier.member(installer, "bin/micromamba"), "packages": files})

    return {
        "inputs": {"packages": [package.file for package in packages]},
        "details": details,
        "problems": check_paths(recipe, CONDA),
        "tool": tool,
    }


def conda_tree(
    recipe: Recipe,
    name: str,
    summary: str,
    specs: Sequence[str],
    *,
    tool: bool,
    template: str = "conda.sh.j2",
) -> Tree:
    return recipe.tree(
        name, summary, template, **conda_options(recipe, recipe.supplier.conda(*specs), tool=tool)
    )

"""Python: a conda environment in the prefix, or the user's own."""

from tensorsmith.recipe import Recipe, Variable
from tensorsmith.task import task
from tensorsmith.tasks.common.conda import conda_options
from tensorsmith.tasks.common.wheels import reusable


@task("Python", probe="python_probe.sh.j2")
def python(recipe: Recipe) -> bool:
    """Whether the stack has a Python at all."""
    settings = recipe.settings
    if not (
        settings.packages
        or settings.conda_packages
        or settings.requirements
        or recipe.asked["packages"]
        or settings.chose("python")
    ):
        return False
    if settings.python.env:
        _check_existing(recipe)
        summary = f"Python in {recipe.environment.root}"
        recipe.layer(recipe.environment, "python", summary, "python_revive.sh.j2")
    else:
        packages = recipe.need("projects").conda
        version = next(package.version for package in packages if package.name == "python")
        options = conda_options(recipe, packages)
        options["reusable"] = reusable(recipe)
        recipe.layer(recipe.environment, "python", f"Python {version}", "python.sh.j2", **options)
    recipe.activation.append(Variable("set", "PYTHONNOUSERSITE", "1"))
    recipe.expected["python"] = settings.python.version
    return True


def _check_existing(recipe: Recipe) -> None:
    facts, wanted, path = recipe.host.facts, recipe.settings.python.version, recipe.environment.root
    found = facts.get("python.version")
    way_out = "Or drop python.env, and tensorsmith makes an environment of its own."
    if not found:
        recipe.refuse(
            "system-interpreter",
            f"python.env is {path}, which is not a conda environment with a Python. A system interpreter, "
            "or a venv that borrows one, is shared with others and is never edited.",
            f"Name a folder that holds conda-meta and bin/python. {way_out}",
            waivable=False,
        )
    elif not f"{found}.".startswith(f"{wanted}."):
        cause = f"{path} has Python {found}, and the stack is for {wanted}."
        recipe.refuse(
            "python-env-version", cause, f"Set python.version to {found}. {way_out}", waivable=False
        )
    elif facts.get("python.writable") != "true":
        recipe.refuse("unwritable", f"python.env {path} cannot be written by this account.", way_out)

"""What people added to the active generation, and will not find in the next."""

from collections import defaultdict
from collections.abc import Iterator

from tensorsmith.errors import Problem
from tensorsmith.host.records import garbled, read_records
from tensorsmith.host.remote import Remote
from tensorsmith.recipe import Recipe
from tensorsmith.units import Install
from tensorsmith.words import few, printable

MOST_NAMED = 30


def left_behind(remote: Remote, recipe: Recipe) -> Iterator[Problem]:
    """Costs a command only when a tree that someone has changed is about to go out of use."""
    host = recipe.host
    skipped = {unit.root for unit in recipe.units if isinstance(unit, Install)} | host.exact_roots
    trees: dict[str, list[str]] = defaultdict(list)
    for member in host.contents.values():
        record = host.records.get(member.id)
        if record and record.root.startswith(f"{host.layout.store}/") and record.root not in skipped:
            trees[record.root].append(f"{host.layout.state}/{member.id}")
    if not trees or recipe.settings.waives("left-behind"):
        return
    for answer in read_records(remote.run("additions", trees=trees).output):
        if len(answer) != 2:
            raise garbled(answer)
        root, paths = printable(answer[0]), [printable(path) for path in answer[1].splitlines()]
        if paths:
            yield Problem(
                "left-behind",
                f"The new generation will not have what people added to {root}: {few(paths, MOST_NAMED)}.",
                "They stay where they are. List packages under packages, and copy other files yourself.",
            )

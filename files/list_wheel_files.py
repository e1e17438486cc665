"""Lists what staged wheels bring and what they replace, for `place` in place.sh.

Runs on the environment's Python, 3.6 or later.
"""

import argparse
import csv
import os
import re
import sys
import sysconfig
from pathlib import Path
from typing import Iterable, Iterator, List, Set

SITE = Path(os.path.relpath(sysconfig.get_paths()["purelib"], sys.prefix))


def normalised(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def records_of(tree: Path, name: str) -> List[Path]:
    return [
        path
        for path in (tree / SITE).glob("*")
        if path.suffix in (".dist-info", ".egg-info", ".egg-link")
        and normalised(re.split(r"-\d", path.stem)[0]) == name
    ]


def names_in(listing: Path) -> Set[str]:
    words = listing.read_text(encoding="utf-8", errors="replace").split() if listing.is_file() else []
    return {word for word in words if word.isidentifier()}


def files_of(tree: Path, record: Path) -> Iterator[str]:
    """Paths below the tree, with the record's own. A damaged record can name nothing outside it."""
    paths = [record, *record.rglob("*")] if record.is_dir() else [record]
    for listing, start in ((record / "RECORD", record.parent), (record / "installed-files.txt", record)):
        if listing.is_file():
            lines = listing.read_text(encoding="utf-8", errors="replace").replace("\0", "").splitlines()
            paths += [start / row[0] for line in lines for row in csv.reader([line[:8192]]) if row]
    if not ((record / "RECORD").is_file() or (record / "installed-files.txt").is_file()):
        # conda's .egg-info folders list no files, only the modules.
        for name in names_in(record / "top_level.txt") - names_in(record / "namespace_packages.txt"):
            paths += [record.parent / f"{name}.py", *(record.parent / name).rglob("*")]
    relative = (os.path.relpath(os.path.normpath(path), tree) for path in paths)
    return (path for path in relative if not path.startswith(".."))


def write_lines(path: str, lines: Iterable[str]) -> None:
    with open(path, "w", encoding="utf-8", errors="surrogateescape") as stream:
        stream.writelines(f"{line}\n" for line in lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tree", required=True, type=Path, help="what install_wheels.py staged")
    parser.add_argument("--owned", required=True, help="where to list what is staged: 'path TAB part'")
    parser.add_argument("--displaced", required=True, help="where to list the installed versions' files")
    parser.add_argument("--replacing", nargs="*", default=[], help="other names of the same package")
    parser.add_argument("--wheels", nargs="*", default=[], metavar="PART=WHEEL")
    arguments = parser.parse_args()
    wheels = (text.split("=", 1) for text in arguments.wheels)
    names = {part: normalised(os.path.basename(wheel).split("-")[0]) for part, wheel in wheels}
    live, tree = Path(sys.prefix), arguments.tree
    # Of two wheels with one file, pip installs the first name last. The last line says whose the file is.
    write_lines(
        arguments.owned,
        (
            f"{path}\t{part}"
            for part in sorted(names, reverse=True)
            for record in records_of(tree, names[part])
            for path in files_of(tree, record)
        ),
    )
    installed = [each for name in {*names.values(), *arguments.replacing} for each in records_of(live, name)]
    write_lines(arguments.displaced, (path for record in installed for path in files_of(live, record)))


if __name__ == "__main__":
    main()

"""Lists the parts of a layer that a new environment can take as they are. It changes nothing.

Runs on that layer's Python, 3.6 or later: reusable.py STATE UNIT PYTHON_VERSION.
Prints "part TAB" for each, and "part TAB path" for each of its files that another part wrote last.
"""

import csv
import os
import stat
import sys
from typing import Dict, List, NamedTuple, Optional, Set


class Row(NamedTuple):
    unit: str
    attributes: str
    part: str


def read(path: str) -> str:
    try:
        with open(path, "rb") as stream:
            return os.fsdecode(stream.read())
    except OSError:
        return ""


def attributes(path: str) -> str:
    """As `listing` in manifest.sh prints them."""
    try:
        status = os.lstat(path)
    except OSError:
        return ""
    if stat.S_ISLNK(status.st_mode):
        return f"-> {os.readlink(path)}"
    return f"{status.st_size} {status.st_mtime_ns // 10**9} {stat.S_IMODE(status.st_mode):o}"


class Environment:
    def __init__(self, state: str, root: str) -> None:
        self.root = root
        self.rows: Dict[str, Row] = {}
        self.records: Dict[str, str] = {}
        self._wheels: Dict[str, Dict[str, str]] = {}
        for unit in os.listdir(state):
            lines = read(f"{state}/{unit}/manifest") if read(f"{state}/{unit}/root") == root else ""
            for fields in (line.split("\t") for line in lines.split("\n")):
                if len(fields) == 4:
                    self.rows[fields[0]] = Row(unit, fields[1], fields[2])
                    # A package may carry others inside it, each with a RECORD.
                    if fields[0].endswith(".dist-info/RECORD") and fields[0].count("/") == 4:
                        self.records[fields[2]] = fields[0]

    def is_sound(self, path: str) -> bool:
        return attributes(f"{self.root}/{path}") == self.rows[path].attributes

    def wheel_files(self, part: str) -> Dict[str, str]:
        """The hash of each file that the wheel brought."""
        if part not in self._wheels:
            self._wheels[part] = self._read_record(part)
        return self._wheels[part]

    def rivals(self, parts: Set[str]) -> Set[str]:
        """Those that bring another's file with other content. Older manifests may name the wrong owner."""
        claims: Dict[str, Dict[str, str]] = {}
        for part in parts:
            for path, digest in self.wheel_files(part).items():
                claims.setdefault(path, {})[part] = digest
        return {part for claim in claims.values() if len(set(claim.values())) > 1 for part in claim}

    def _read_record(self, part: str) -> Dict[str, str]:
        record = self.records.get(part, "") if part else ""
        site = os.path.dirname(os.path.dirname(record))
        rows = csv.reader(read(f"{self.root}/{record}").splitlines())
        return {os.path.normpath(f"{site}/{row[0]}"): row[1] for row in rows if len(row) > 1}

    def conda_files(self) -> Set[str]:
        import json

        records = [path for path in self.rows if path.startswith("conda-meta/") and path.endswith(".json")]
        return {path for record in records for path in json.loads(read(f"{self.root}/{record}"))["files"]}

    def lent(self, unit: str, part: str) -> Optional[List[str]]:
        """The part's files that others own, or None if one of them is no longer what the part brought."""
        brought = self.wheel_files(part) if part else dict.fromkeys(self.conda_files(), "")
        if not brought:
            return None
        paths = []
        for path, digest in brought.items():
            row = self.rows.get(path)
            if not row or (row.unit, row.part) == (unit, part):
                continue
            # Our edit of site.py is made again in the new environment.
            same = row.unit.startswith("user_site-") or self.wheel_files(row.part).get(path) == digest
            if not (same and self.is_sound(path)):
                return None
            paths.append(path)
        return paths


def main() -> None:
    state, unit, version = sys.argv[1:]
    if version != "{}.{}".format(*sys.version_info):
        return
    environment = Environment(state, read(f"{state}/{unit}/root"))
    own = {path: row.part for path, row in environment.rows.items() if row.unit == unit}
    damaged = {part for path, part in own.items() if not environment.is_sound(path)}
    lines = []
    parts = set(own.values())
    for part in parts - damaged - environment.rivals(parts):
        lent = environment.lent(unit, part)
        if lent is not None:
            lines += [f"{part}\t{path}\n" for path in ["", *lent]]
    sys.stdout.buffer.write(os.fsencode("".join(lines)))


if __name__ == "__main__":
    main()

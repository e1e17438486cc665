"""One read-only command that tells the planner all it needs to know about a host."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from tensorsmith.errors import Problem
from tensorsmith.host.artefacts import Artefact, Runtime
from tensorsmith.host.job import Job
from tensorsmith.host.layout import Layout
from tensorsmith.host.records import garbled, read_problems, read_records
from tensorsmith.host.scripts import render
from tensorsmith.settings.model import Settings


@dataclass(frozen=True)
class Disk:
    path: str
    # The nearest folder above the path that exists.
    existing: str
    writable: bool
    remote: bool
    executable: bool
    free: int
    # Equal for hosts that see the same folder.
    identity: str


@dataclass(frozen=True)
class Drift:
    part: str
    # Missing, changed or touched, for files of ours. For an addition: added, or doubled for a second version.
    how: str
    count: int
    example: str
    # What an addition does.
    harm: str = ""


@dataclass
class Record:
    """What a host remembers of a finished unit and, once inspected, what is wrong with it."""

    key: str
    notes: list[Problem]
    inspected: bool = False
    root: str = ""
    drift: list[Drift] = field(default_factory=list)
    ailment: str = ""
    texts: dict[str, str] = field(default_factory=dict)


class Member(BaseModel):
    """A unit of a generation, as contents.json holds it."""

    id: str
    component: str
    summary: str
    inputs: dict[str, str]

    def changed_inputs(self, other: dict[str, str]) -> list[str]:
        return sorted({name for name, _ in self.inputs.items() ^ other.items()})


Contents = TypeAdapter(dict[str, Member])


@dataclass(frozen=True)
class Share:
    """What a new layer takes from the layer `unit` of another folder. The part "" is all of it."""

    unit: str
    # With the files of each part that another one wrote last.
    parts: dict[str, list[str]] = field(default_factory=dict)


def read_contents(text: str) -> dict[str, Member]:
    try:
        return Contents.validate_json(text)
    except ValidationError:
        return {}


@dataclass
class HostState:
    layout: Layout
    home: str
    runtime: Runtime
    prefix_disk: Disk
    build_disk: Disk
    # What the tasks' own probes found.
    facts: dict[str, str]
    cpu_flags: frozenset[str] = frozenset()
    cores: int = 1
    memory: int = 1 << 30
    available_memory: int = 1 << 30
    lacks: list[str] = field(default_factory=list)
    records: dict[str, Record] = field(default_factory=dict)
    # Only those that can run here.
    artefacts: dict[str, Artefact] = field(default_factory=dict)
    active: str = ""
    previous: str = ""
    # The active generation's units, by name.
    contents: dict[str, Member] = field(default_factory=dict)
    job: Job | None = None
    # Artefacts that this prefix holds for this system, and that cannot run here.
    unfit: dict[str, Artefact] = field(default_factory=dict)
    # The kind that each machine with this prefix was last deployed as, by its own name.
    deployed: dict[str, str] = field(default_factory=dict)
    # By the id of a layer that the host lacks. The probe leaves it empty.
    shares: dict[str, list[Share]] = field(default_factory=dict)
    # Inspected folders that hold their manifests' files, and no others.
    exact_roots: frozenset[str] = frozenset()
    # In the inventory.
    name: str = ""

    @property
    def hostname(self) -> str:
        return self.facts.get("hostname", "")

    @property
    def active_kind(self) -> str:
        """The link that `activate` follows. It differs from the kind when the machine has changed."""
        return self.facts.get("active_kind", self.layout.kind)

    @property
    def platform(self) -> str:
        return f"linux-{self.layout.architecture}"

    def expand(self, path: str) -> str:
        return self.home if path == "~" else posixpath.join(self.home, path.removeprefix("~/"))


def probe_script(
    settings: Settings, probes: Iterable[str | Path], units: Sequence[str] = (), libraries: Iterable[str] = ()
) -> str:
    rendered = [render(probe, settings=settings) for probe in probes]
    return render(
        "engine/probe.sh.j2",
        settings=settings,
        probes=rendered,
        units=list(units),
        libraries=sorted(libraries),
    )


def read_probe(output: bytes, stack: str, *, trusting: bool = False) -> HostState:
    rows: dict[str, list[list[str]]] = defaultdict(list)
    for tag, *fields in read_records(output):
        rows[tag].append(fields)
    try:
        return _host_state(rows, stack, trusting)
    except (KeyError, ValueError, TypeError) as error:
        raise garbled(repr(error)) from error


def _host_state(rows: dict[str, list[list[str]]], stack: str, trusting: bool) -> HostState:
    facts = {name: value for name, value in rows["fact"]}  # noqa: C416
    disks = {name: _disk(*fields) for name, *fields in rows["place"]}
    kind = re.fullmatch(r"\w+-glibc(\d+(?:\.\d+)+|none)-\d+-\w+", facts["kind"], re.ASCII)
    if not kind:
        raise ValueError(facts["kind"])
    layout = Layout(disks["prefix"].path, disks["build"].path, stack, facts["kind"])
    runtime = Runtime(
        # A C library that is not glibc counts as older than any.
        glibc=kind[1].replace("none", "0"),
        libstdcxx=max((int(n) for (n,) in rows["libstdcxx"] if n.isdecimal()), default=0),
        libraries=frozenset([*facts["libraries"].split(), *(path for (path,) in rows["library"])]),
        instructions=frozenset(facts["instruction_sets"].split()),
        trusting=trusting,
    )
    artefacts, unfit = _artefacts(rows["artefact"], layout, runtime)
    return HostState(
        layout=layout,
        home=facts["home"],
        runtime=runtime,
        cpu_flags=frozenset(facts["cpu_flags"].partition(":")[2].split()),
        cores=int(facts["cores"]),
        memory=int(facts["MemTotal"]) * 1024,
        available_memory=int(facts.get("MemAvailable", facts["MemTotal"])) * 1024,
        lacks=[tool for (tool,) in rows["lacks"]],
        prefix_disk=disks["prefix"],
        build_disk=disks["build"],
        facts=facts,
        records=_records(rows),
        artefacts=artefacts,
        active=facts["active"],
        previous=facts["previous"],
        contents=read_contents(facts["contents"]),
        job=Job.read(*rows["job"][0]) if rows["job"] else None,
        unfit=unfit,
        deployed={name: link for name, link in rows["deployed"]},  # noqa: C416
        exact_roots=frozenset(root for (root,) in rows["exact"]),
    )


def _artefacts(
    rows: list[list[str]], layout: Layout, runtime: Runtime
) -> tuple[dict[str, Artefact], dict[str, Artefact]]:
    """Those that can run here, and this system's own that cannot."""
    fit, unfit = {}, {}
    for path, line in rows:
        system, _, unit = path.partition("/")
        if not (found := Artefact.read(line)):
            continue
        if runtime.can_run(found.needs):
            if system == layout.system or unit not in fit:
                fit[unit] = found
        elif system == layout.system:
            unfit[unit] = found
    return fit, unfit


def _disk(path: str, existing: str, writable: str, remote: str, mount: str, free: str, identity: str) -> Disk:
    blocks, block_size = map(int, free.split() or (0, 0))
    options = mount.split()[1].split(",") if mount else []
    return Disk(
        path=path,
        existing=existing,
        writable=writable == "true",
        remote=remote == "true",
        executable="noexec" not in options,
        free=blocks * block_size,
        identity=identity,
    )


def _records(rows: dict[str, list[list[str]]]) -> dict[str, Record]:
    # Another job may finish a unit between the listing and the inspection.
    records: dict[str, Record] = defaultdict(lambda: Record("", []))
    for unit, key, notes in rows["record"]:
        records[unit] = Record(key, read_problems(notes))
    for unit, root in rows["inspected"]:
        records[unit].inspected, records[unit].root = True, root
    for unit, ailment in rows["health"]:
        records[unit].ailment = records[unit].ailment or ailment[:500]
    for unit, path, text in rows["text"]:
        records[unit].texts[path] = text
    for (lines,) in rows["drift"]:
        for line in sorted(filter(None, lines.split("\n"))):
            unit, part, how, count, example = line.split("\t", 4)
            records[unit].drift.append(Drift(part, how, int(count), example))
    for unit, part, how, path, harm in rows["intruder"]:
        records[unit].drift.append(Drift(part, how, 1, path, harm))
    return {unit: record for unit, record in records.items() if record.key}

"""Hosts, labs and clocks for the benchmark."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from tests.support.hosts import Host
from tests.support.lab import Lab


class Bench(ExitStack):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self._clones: list[Host] = []

    def host(self, name: str, base_home: Path | None = None) -> Host:
        # Plain accounts, since a start-up file that prints breaks the peers.
        return self.enter_context(Host(name, self.folder / "hosts", base_home=base_home, hostile=False))

    @cached_property
    def lab(self) -> Lab:
        return Lab(self.folder / "lab")

    @cached_property
    def first(self) -> Host:
        """Has the default stack."""
        host = self.host("first")
        self.lab.borrow("wheel-*")
        self.lab.configure(host)
        self.lab.apply()
        self.lab.lend()
        return host

    @cached_property
    def further(self) -> Host:
        """Has installed what `first` built, as all but one of a fleet's hosts have."""
        host = self.host("further")
        self.lab.configure(self.first, host)
        self.lab.apply()
        return host

    def converged(self, number: int) -> list[Host]:
        while len(self._clones) < number:
            self._clones.append(self.host(f"clone-{len(self._clones):03}", self.further.home_folder))
        return self._clones[:number]

    def ssh_config(self, hosts: Sequence[Host], name: str = "fleet") -> Path:
        path = self.folder / f"{name}.ssh_config"
        path.write_text(
            "".join(
                f"Host {host.name}\n HostName 127.0.0.1\n Port {host.port}\n User dev\n"
                f" IdentityFile {host.key_file}\n UserKnownHostsFile {host.known_hosts_file}\n"
                for host in hosts
            )
        )
        return path


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The median of `repeats`."""
    times = []
    for _ in range(repeats):
        # Otherwise it would wait for the disk to write what came before.
        os.sync()
        began = time.monotonic()
        work()
        times.append(time.monotonic() - began)
    return statistics.median(times)


def in_turns(ours: Callable[[], object], theirs: Callable[[], object], repeats: int) -> tuple[float, float]:
    """The median of each. Taking turns keeps a slow minute of the machine from hitting only one."""
    pairs = [(seconds(ours), seconds(theirs)) for _ in range(repeats)]
    return statistics.median(pair[0] for pair in pairs), statistics.median(pair[1] for pair in pairs)


def megabytes_on(host: Host) -> float:
    """In the home. A file with several names counts once."""
    return int(host.run("du -s -B 1 .").stdout.split()[0]) / 1e6


def peak_megabytes(process: "subprocess.Popen[bytes]") -> float:
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise RuntimeError(f"{process.args!r} exited {process.returncode}")
    return usage.ru_maxrss / 1024


def row(work: str, ours: float, peer: str, theirs: float, at_most: float, unit: str = "s") -> str:
    ratio = ours / theirs
    met = "yes" if ratio <= at_most else "**no**"
    figures = f"{ours:.4g} {unit} | {peer}: {theirs:.4g} {unit} | {ratio:.3g} | {at_most:.3g}"
    return f"| {work} | {figures} | {met} |"

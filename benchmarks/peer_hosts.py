"""Hosts on which other tools install the default stack, from the same files."""

import shlex
import shutil
import subprocess
from importlib.metadata import distribution
from pathlib import Path

from benchmarks.bench import Bench, seconds
from tests.support.hosts import Host
from tests.support.lab import BIN

PEERS = Path(__file__).parent / "peers"


class PeerHost:
    def __init__(self, bench: Bench, name: str) -> None:
        self.host = bench.host(name)
        self.config = bench.ssh_config([self.host], name)
        self.folder = bench.folder / name / "files"

    def script(self, name: str, *arguments: str) -> float:
        """The seconds that a script in peers/ takes there."""
        command = ["ssh", "-F", str(self.config), self.host.name, "bash", "-s", *arguments]
        return seconds(lambda: _run(command, (PEERS / name).read_text()))

    def send(self, *paths: Path) -> float:
        return seconds(lambda: _run(["scp", "-q", "-r", "-F", self.config, *paths, f"{self.host.name}:"]))

    def receive(self, ours: Host) -> float:
        """Sends what tensorsmith shipped to `ours`, or built there. Returns the seconds that it took."""
        self._gather(ours)
        return self.send(self.folder)

    def replace_wheel(self, ours: Host, name: str, version: str) -> None:
        (wheel,) = ours.path("tensorsmith/.tensorsmith/files").glob(f"*/{name}-{version}-*")
        self.host.run(f"rm files/{name}-*")
        self.host.write(f"files/{wheel.name}", wheel.read_bytes())
        self.host.write("files/expected.json", _expected(ours))

    def add_conda_pack(self) -> None:
        installed = distribution("conda-pack")
        for file in installed.files or ():
            if ".." not in file.parts and file.suffix != ".pyc":
                self.host.write(f"packer/{file}", file.read_binary())

    def _gather(self, ours: Host) -> None:
        self.folder.mkdir(parents=True)
        for path in ours.path("tensorsmith/.tensorsmith/files").glob("*/[!.]*"):
            if path.name != "inputs.json":
                shutil.copy(path, self.folder)
        for name in ("env", "hdf5"):
            records = ours.path("tensorsmith/store").glob(f"{name}-*/conda-meta/*.json")
            archives = [
                f"./{path.name}" for record in records for path in self.folder.glob(f"{record.stem}.*")
            ]
            (self.folder / f"{name}.txt").write_text("\n".join(["@EXPLICIT", *archives, ""]))
        (self.folder / "expected.json").write_text(_expected(ours))
        self.host.write("uv", (BIN / "uv").read_bytes(), 0o755)


def _expected(ours: Host) -> str:
    """What our own smoke test was last given, so that the peer's does the same work."""
    jobs = ours.path("tensorsmith/.tensorsmith/jobs").glob("*/*/[0-9]*.sh")
    scripts = [path.read_text() for path in sorted(jobs, key=lambda path: path.stat().st_mtime)]
    line = next(
        line for text in scripts[::-1] for line in text.splitlines() if line.endswith(">expected.json")
    )
    return shlex.split(line)[2]


def _run(command: list[str | Path] | list[str], script: str = "") -> None:
    result = subprocess.run(command, input=script, text=True, capture_output=True)
    if result.returncode:
        raise RuntimeError(result.stdout + result.stderr)

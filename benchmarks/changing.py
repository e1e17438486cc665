"""One changed pin."""

import statistics
import zipfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import Bench, megabytes_on, peak_megabytes, row, seconds
from benchmarks.peer_hosts import PeerHost
from tests.support.hosts import Host
from tests.support.lab import Lab

VERSIONS = ("1.12.0", "1.13.0", "1.14.0", "1.16.0", "1.17.0")


def default_stack(bench: Bench) -> Iterator[str]:
    lab, host = bench.lab, bench.host("changed")
    assert bench.first, "it compiles h5py, so that our first install here compiles nothing"
    lab.configure(host)
    first, installed = seconds(lambda: lab.pyinfra("-y", expect=0)), megabytes_on(host)
    peer = PeerHost(bench, "micromamba")
    peer.receive(host)
    peer.script("second_environment.sh", "first")

    ours, theirs = [], []
    for version in VERSIONS:
        ours.append(_change(lab, host, version))
        peer.replace_wheel(host, "six", version)
        before = megabytes_on(peer.host)
        taken = peer.script("second_environment.sh", f"env-{version}")
        theirs.append((taken, megabytes_on(peer.host) - before))
    (time, disk), (peer_time, peer_disk) = (
        map(statistics.median, zip(*each, strict=True)) for each in (ours, theirs)
    )
    yield row("One pin changed", time, "micromamba with uv", peer_time, 1.25)
    yield row("One pin changed", time, "our first install", first, 0.3)
    yield row("Disk added by that", disk, "micromamba with uv", peer_disk, 1, "MB")
    yield row("Disk added by that", disk, "our first install", installed, 0.08, "MB")


def cuda_stack(bench: Bench) -> Iterator[str]:
    lab, host = bench.lab, bench.host("cuda")
    lab.configure(host, stack="cuda-tf2.22")
    lab.run("fetch", expect=0)
    first, installed = seconds(lab.apply), megabytes_on(host)
    # This takes the archives off the host, so whatever is there afterwards was shipped for the change.
    lab.run("prune", "-y", expect=0)
    time, disk = _change(lab, host, "1.16.0")
    shipped = sum(path.stat().st_size for path in host.path("tensorsmith/.tensorsmith/files").glob("*/[!.]*"))
    yield row("One pin changed in `cuda-tf2.22`", time, "its first install", first, 0.3)
    yield row("Disk added by that", disk, "its first install", installed, 0.02, "MB")
    yield row(
        "Shipped for that, after a prune", shipped / 1e6, "its first install's disk", installed, 0.02, "MB"
    )


def ten_times_the_usual(bench: Bench) -> Iterator[str]:
    usual, large = _synthetic(bench, 25), _synthetic(bench, 250)
    for what in usual:
        unit = "MB" if "memory" in what else "s"
        yield row(f"{what}, 250 packages", large[what], "25 packages", usual[what], 10, unit)


def _change(lab: Lab, host: Host, version: str) -> tuple[float, float]:
    """Seconds and megabytes. The download is not counted, and neither is it for the peer."""
    lab.change(packages={"six": version})
    lab.run("fetch", expect=0)
    before = megabytes_on(host)
    return seconds(lambda: lab.pyinfra("-y", expect=0)), megabytes_on(host) - before


def _synthetic(bench: Bench, packages: int) -> dict[str, float]:
    lab, host = Lab(bench.folder / f"lab-{packages}"), bench.host(f"packages-{packages}")
    inventory = lab.directory / "inventory"
    wheels = [_wheel(inventory, f"made{number}", "1.0") for number in range(packages)]
    (inventory / "made.yaml").write_text("python: {version: '3.11'}\nrequirements: [requirements.txt]\n")
    lab.configure(host, stack="made.yaml")

    def deploy(work: str) -> dict[str, float]:
        (inventory / "requirements.txt").write_text("".join(f"./{name}\n" for name in wheels))
        peaks: list[float] = []
        command = ("inventory.py", "deploy.py", "-y")
        taken = seconds(lambda: peaks.append(peak_megabytes(lab.start(*command, program="pyinfra"))))
        return {work: taken, f"{work}, the controller's memory": peaks[0]}

    deploy("Install")
    figures = deploy("Check")
    wheels[0] = _wheel(inventory, "made0", "2.0")
    return figures | deploy("Change")


def _wheel(folder: Path, name: str, version: str) -> str:
    about = f"{name}-{version}.dist-info"
    files = {f"{name}/part{n // 20}/module{n}.py": f"NUMBER = {n}\n" * 100 for n in range(476)}
    files[f"{name}/__init__.py"] = ""
    files[f"{about}/METADATA"] = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
    files[f"{about}/WHEEL"] = "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    files[f"{about}/RECORD"] = "".join(f"{path},,\n" for path in [*files, f"{about}/RECORD"])
    path = folder / f"{name}-{version}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for member, text in files.items():
            archive.writestr(member, text)
    return path.name

"""Runs that change nothing."""

import json
import os
import subprocess
import time
from collections.abc import Iterator, Sequence
from typing import Any

from benchmarks.bench import Bench, in_turns, peak_megabytes, row, seconds
from benchmarks.peer_hosts import PEERS
from tests.support.hosts import Host
from tests.support.lab import BIN

# One file of each thing that is installed: the peers have no way to check a whole tree.
FILES = (
    "activate",
    "env/bin/python3.7",
    "env/lib/libpython3.7m.so.1.0",
    "env/lib/python3.7/site-packages/tensorflow_core/libtensorflow_framework.so.1",
    "env/lib/python3.7/site-packages/numpy/__init__.py",
    "env/lib/python3.7/site-packages/h5py/__init__.py",
    "hdf5/include/hdf5.h",
    "hdf5/lib/libhdf5.so.103.1.0",
)


def against_peers(bench: Bench) -> Iterator[str]:
    for number in (10, 50):
        hosts = bench.converged(number)
        work = f"Check of {number} converged hosts"
        ours = _ours(bench, hosts)
        yield row(work, ours, "Ansible", seconds(lambda: _ansible(bench, hosts)), 1 / 15)  # noqa: B023
        yield row(work, ours, "pyinfra's stock operations", seconds(lambda: _stock(bench, hosts)), 1 / 3)  # noqa: B023


def against_the_least(bench: Bench) -> Iterator[str]:
    """Beside programs that log in and check nothing."""
    hosts = bench.converged(50)
    _adopt(bench, hosts)
    ours, theirs = in_turns(lambda: _check(bench, 50), lambda: _find(bench, hosts), 3)
    yield row("Check of 50 converged hosts", ours, "parallel `ssh` with `find`", theirs, 1.5)
    ours, theirs = in_turns(lambda: _check(bench, 50), lambda: _find(bench, hosts, "-printf %s%T@"), 3)
    yield row("Check of 50 converged hosts", ours, "the same, reading each size and time", theirs, 1.5)

    inventory, deploy = bench.folder / "one_host.py", bench.folder / "empty.py"
    inventory.write_text(f"hosts = {[(hosts[0].name, hosts[0].ssh_data)]!r}\n")
    deploy.write_text("")
    command = [BIN / "pyinfra", "-y", inventory, deploy]
    options: dict[str, Any] = {"check": True, "capture_output": True, "env": bench.lab.environment}
    bench.lab.configure(hosts[0])
    ours, theirs = in_turns(lambda: _check(bench, 1), lambda: subprocess.run(command, **options), 15)
    yield row("Check of one converged host", ours, "pyinfra with an empty deploy", theirs, 2)


def at_scale(bench: Bench) -> Iterator[str]:
    few = _ours(bench, bench.converged(25)) / 25
    bench.lab.configure(*bench.converged(250))
    bench.lab.apply()
    began = time.monotonic()
    megabytes = peak_megabytes(bench.lab.start("inventory.py", "deploy.py", "-y", program="pyinfra"))
    yield row("Check of 250 hosts, for each", (time.monotonic() - began) / 250, "at 25 hosts", few, 1.2)
    yield row("The controller's memory at 250 hosts", megabytes, "the limit", 500, 1, "MB")


def _adopt(bench: Bench, hosts: Sequence[Host]) -> None:
    bench.lab.configure(*hosts)
    # A copy has to record its own name once.
    bench.lab.apply()


def _check(bench: Bench, hosts: int) -> None:
    assert bench.lab.pyinfra("-y", expect=0).text.count("nothing to do") == hosts


def _ours(bench: Bench, hosts: Sequence[Host]) -> float:
    _adopt(bench, hosts)
    return seconds(lambda: _check(bench, len(hosts)), 3)


def _wanted(bench: Bench) -> dict[str, object]:
    shell = ". tensorsmith/cpu-tf1.15/activate; echo $TENSORSMITH_GENERATION; pip list --format=freeze"
    generation, *pins = bench.first.run(shell).stdout.split()
    return {"generation": generation, "pins": pins, "files": [f"{generation}/{name}" for name in FILES]}


def _ansible(bench: Bench, hosts: Sequence[Host]) -> None:
    environment = os.environ | {
        "ANSIBLE_PIPELINING": "1",
        "ANSIBLE_HOME": str(bench.folder / "ansible"),
        "ANSIBLE_SSH_ARGS": f"-F {bench.ssh_config(hosts)} -o ControlMaster=auto -o ControlPersist=15",
        "ANSIBLE_SSH_CONTROL_PATH_DIR": str(bench.folder),
    }
    command = [BIN / "ansible-playbook", "--check", "--forks=50", "-e", json.dumps(_wanted(bench))]
    command += ["-i", "".join(f"{host.name}," for host in hosts), PEERS / "check.yaml"]
    output = subprocess.check_output(
        command, env=environment, stdin=subprocess.DEVNULL, stderr=subprocess.STDOUT, text=True
    )
    assert output.count("changed=0") == len(hosts), output


def _stock(bench: Bench, hosts: Sequence[Host]) -> None:
    inventory, wanted = bench.folder / "stock_inventory.py", _wanted(bench)
    inventory.write_text(f"hosts = {[(host.name, host.ssh_data | wanted) for host in hosts]!r}\n")
    subprocess.run([BIN / "pyinfra", "-y", inventory, PEERS / "check.py"], check=True, capture_output=True)


def _find(bench: Bench, hosts: Sequence[Host], action: str = "") -> None:
    ssh = ["ssh", "-F", bench.ssh_config(hosts)]
    running = [
        subprocess.Popen([*ssh, host.name, f"find tensorsmith {action}"], stdout=subprocess.DEVNULL)
        for host in hosts
    ]
    assert not any(process.wait() for process in running)

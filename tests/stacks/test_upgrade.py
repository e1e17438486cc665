"""Today's code takes over what the first release really wrote: a host's state, the cache and the lock."""

import subprocess

import pytest

from tensorsmith.settings.stacks import stack_data
from tests.support.lab import REPOSITORY, assert_scripts_pass_shellcheck
from tests.support.python_lab import PINS, PythonLab

pytestmark = [pytest.mark.ssh, pytest.mark.registry, pytest.mark.slow]

FIRST_RELEASE = "d908bb5"
FOLDERS = ("files", "stacks", "tasks", "templates")
COMPILED = {"markupsafe": "2.0.1"}
VERSIONS = "import markupsafe._speedups, six; print(six.__version__)"


@pytest.fixture
def first_release(tmp_path):
    """A folder for PYTHONPATH, laid out as its wheel is."""
    command = ["git", "-c", "safe.directory=*", "archive", FIRST_RELEASE, "tensorsmith", *FOLDERS]
    packed = subprocess.run(command, cwd=REPOSITORY, capture_output=True)
    if packed.returncode:
        pytest.skip("needs the repository's history")
    folder = tmp_path / "first"
    folder.mkdir()
    subprocess.run(["tar", "-x", "-C", folder], input=packed.stdout, check=True)
    for name in FOLDERS:
        (folder / name).rename(folder / "tensorsmith" / name)
    return folder


def test_nothing_is_compiled_or_lost(tmp_path, make_host, first_release):
    host = make_host()
    lab = PythonLab(
        tmp_path / "lab",
        host,
        sdists={"markupsafe": {"always": True}},
        build_packages=stack_data("cpu-tf1.15")["build_packages"],
    )
    lab.environment["PYTHONPATH"] = str(first_release)
    for six in ("1.15.0", "1.16.0"):
        lab.change(packages=PINS | COMPILED | {"six": six})
        lab.apply()
    assert "libraries=" not in host.run("cat tensorsmith/.tensorsmith/artefacts/*/*").stdout
    lab.shell("mkdir mine; echo 'x = 1' > mine/__init__.py")
    inodes = "pwd; stat -c %i six.py markupsafe/*.so mine/__init__.py"
    before = lab.shell(inodes).stdout
    locked = (lab.directory / "tensorsmith.lock").read_bytes()

    lab.environment["PYTHONPATH"] = str(REPOSITORY)
    planned = lab.plan(expect=3)
    assert "build" not in [action for _, action in planned.steps()]
    applied = lab.apply()
    assert applied.steps() == planned.steps() and "set-aside" not in applied.warnings()
    assert lab.shell(inodes).stdout == before
    assert (lab.directory / "tensorsmith.lock").read_bytes() == locked
    assert_scripts_pass_shellcheck(host)
    assert "make-venv" in lab.shell("pip install --no-index six", check=False).stderr
    host.run(f"tensorsmith/small/make-venv own && own/bin/python -c '{VERSIONS}'")

    commands = host.ssh_commands
    lab.plan(expect=0)
    assert host.ssh_commands == commands + 1

    lab.run("rollback", "-y", expect=0)
    lab.run("prune", "-y", "--older-than=0", expect=0)
    assert lab.python(VERSIONS) == "1.15.0"
    assert "build" not in [action for _, action in lab.apply().steps()]
    assert (lab.python(VERSIONS), lab.shell(inodes).stdout) == ("1.16.0", before)

    # The first change unpacks Python once more, and the next one shares even its static libraries.
    shared = "stat -c %i ../os.py markupsafe/*.so ../../libpython3.7m.a"
    seen = [lab.shell(shared).stdout.split()]
    for six in ("1.17.0", "1.14.0"):
        lab.change(packages=PINS | COMPILED | {"six": six})
        assert "build" not in [action for _, action in lab.apply().steps()]
        seen.append(lab.shell(shared).stdout.split())
    assert seen[0][:2] == seen[1][:2] and seen[0][2] != seen[1][2] and seen[1] == seen[2]

"""What hosts install from wheels is what pip alone would install."""

import ensurepip
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tensorsmith.host.scripts import shipped
from tests.support.made_wheels import wheel

PIP = next(Path(ensurepip.__file__).parent.glob("_bundled/pip-*.whl"), None) or next(
    Path("/usr/share/python-wheels").glob("pip-*.whl")
)
PROGRAM = 0o100755


def install(folder, *wheels):
    pip = shutil.copy(PIP, wheels[0].parent)
    command = [sys.executable, "-I", shipped("install_wheels.py"), "--pip", pip, "--stage", folder / "stage"]
    command += ["--scratch", folder / "scratch", "--wheels", *(f"part={each}" for each in wheels)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | {"JOBS": "3"})


def contents(tree):
    """We take direct_url.json away."""
    return {
        str(path.relative_to(tree)): (
            path.stat().st_mode,
            [line for line in path.read_bytes().splitlines() if b"direct_url.json" not in line],
        )
        for path in tree.rglob("*")
        if path.is_file() and path.name != "direct_url.json"
    }


def test_the_tree_is_the_one_that_pip_makes(tmp_path):
    first = {
        "space/__init__.py": "first",
        "space/one.py": "one",
        "space/with, comma é.txt": "text",
        "space/tool": ("#!/bin/sh\n", PROGRAM),
        "space/inner.data/purelib/kept.txt": "here",
        "first-1.0.data/scripts/hello": ("#!python\nprint()\n", PROGRAM),
        "first-1.0.data/data/share/first.txt": "data",
        "first-1.0.data/headers/first.h": "header",
        "first-1.0.dist-info/entry_points.txt": "[console_scripts]\nfirst = space.one:main\n",
    }
    second = {
        "second-1.0.data/purelib/space/__init__.py": "second",
        "second-1.0.data/purelib/space/two, too.py": "two",
        "second-1.0.data/platlib/space/native.so": ("native", PROGRAM),
        "second-1.0.data/purelib/space/vendor-1.dist-info/RECORD": "x.data/purelib/y,,\n",
        **{f"many/part{number % 7}/module{number}.py": "x" * number for number in range(100)},
    }
    wheels = [wheel(tmp_path, "first", first), wheel(tmp_path, "second", second, unlisted=[*second][2:9])]
    result = install(tmp_path, *wheels)
    assert result.returncode == 0, result.stderr
    pip = [sys.executable, "-I", f"{PIP}/pip", "install", "--isolated", "--no-index", "--no-deps", "-q"]
    subprocess.run([*pip, "--no-compile", "--root", tmp_path / "by-pip", *wheels], check=True)
    assert contents(tmp_path / "stage/tree") == contents(Path(f"{tmp_path}/by-pip{sys.prefix}"))


def test_pips_byte_code_is_used_again_unless_it_is_damaged(tmp_path):
    path = wheel(tmp_path, "small", {"small.py": ""})

    def pips_first_cache(job):
        assert install(tmp_path / job, path).returncode == 0
        return next((tmp_path / job).glob("scratch/*/pip/__pycache__/__init__.*.pyc")).read_bytes()

    # Byte-code names the folder in which it was compiled.
    assert b"/one/" in pips_first_cache("one") == pips_first_cache("two")
    (kept,) = tmp_path.glob(".bytecode-*")
    kept.write_bytes(kept.read_bytes().replace(b"/one/", b"/bad/"))
    assert b"/three/" in pips_first_cache("three") == pips_first_cache("four")


def test_pip_still_refuses_a_wheel_for_another_python(tmp_path):
    result = install(tmp_path, wheel(tmp_path, "old", {"old.py": ""}, "cp27-cp27m-linux_x86_64"))
    assert result.returncode and "not a supported wheel" in result.stderr


@pytest.mark.parametrize(
    "name", ["../escaped.py", "a/../../escaped.py", "out-1.0.data/purelib/../escaped.py"]
)
def test_nothing_is_written_outside_site_packages(tmp_path, name):
    assert install(tmp_path, wheel(tmp_path, "out", {name: ""})).returncode
    assert not list(tmp_path.rglob("escaped.py"))


@pytest.mark.parametrize("damage", [lambda data: data.replace(b"sound", b"wrong"), lambda data: data[:100]])
def test_a_damaged_wheel_is_named(tmp_path, damage):
    path = wheel(tmp_path, "bad", {"bad.py": "sound"})
    path.write_bytes(damage(path.read_bytes()))
    result = install(tmp_path, path)
    assert result.returncode and "Traceback" not in result.stderr
    assert f"wheel-damaged\tThe wheel {path.name} is damaged" in result.stderr

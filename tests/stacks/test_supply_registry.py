"""The resolvers against the real conda-forge and PyPI."""

import zipfile

import pytest
import rattler.package_streaming
from packaging.metadata import parse_email
from packaging.specifiers import SpecifierSet

from tensorsmith.errors import TensorsmithError
from tensorsmith.settings.model import Mirrors
from tensorsmith.supply.cache import Cache
from tensorsmith.supply.conda_files import conda_member, repacked
from tests.support.locks import Lock

pytestmark = pytest.mark.registry

X86, ARM, NONE = "linux-x86_64", "linux-aarch64", Mirrors()
PINS = """
    numpy==1.18.5 h5py==2.8.0 grpcio==1.32.0 gast==0.2.2 tensorboard==1.15.0 tensorflow-estimator==1.15.1
    astor==0.8.1 Keras-Applications==1.0.8 protobuf==3.19.6 absl-py==0.15.0 astunparse==1.6.3
    cached-property==1.5.2 google-pasta==0.2.0 importlib-metadata==4.8.3 Keras-Preprocessing==1.1.2
    Markdown==3.3.7 opt-einsum==3.3.0 pip==21.3.1 setuptools==59.6.0 six==1.15.0 termcolor==1.1.0
    typing-extensions==3.7.4.3 Werkzeug==2.0.3 wheel==0.37.1 wrapt==1.12.1 zipp==3.6.0
""".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return Cache(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="module")
def lock(cache):
    lock = Lock(cache.root / "tensorsmith.lock", cache)
    yield lock
    lock.close()


def by_name(packages):
    return {package.name: package for package in packages}


def test_conda_solves_what_the_stacks_need(lock):
    tools = ["make", "zip", "unzip", "git", "patch", "patchelf", "zlib"]
    for specs in (["hdf5=1.10.5"], ["openjdk=8"], tools, ["openblas"], ["gxx_linux-64=7"]):
        packages = by_name(lock.conda(specs, X86, "2.17", NONE))
        for name, _, version in (spec.partition("=") for spec in specs):
            assert packages[name].version.startswith(version)


def test_python_comes_before_pip_and_yields_its_site_module(lock, cache):
    packages = by_name(lock.conda(["python=3.7", "pip"], X86, "2.17", NONE))
    order = list(packages)
    assert order.index("openssl") < order.index("python") < order.index("pip")
    site = conda_member(cache, packages["python"], "lib/python3.7/site.py", NONE)
    assert "ENABLE_USER_SITE = None" in cache.fetch(site, NONE).read_text()


def test_a_repacked_python_has_the_same_files_and_is_made_again_when_lost(lock, cache, tmp_path):
    python = by_name(lock.conda(["python=3.7", "pip"], X86, "2.17", NONE))["python"]
    quick = repacked(cache, python, NONE)
    assert quick.name == python.file.name.replace(".tar.bz2", ".conda") != python.file.name
    quick.path.unlink()
    assert repacked(cache, python, NONE) == quick

    def unpacked(file):
        archive, folder = tmp_path / file.name, tmp_path / f"in-{file.name}"
        archive.symlink_to(cache.fetch(file, NONE))
        rattler.package_streaming.extract(str(archive), str(folder))
        return {
            path.relative_to(folder): (
                path.lstat().st_mode,
                path.readlink() if path.is_symlink() else path.is_file() and path.read_bytes(),
            )
            for path in folder.rglob("*")
        }

    assert unpacked(quick) == unpacked(python.file)


@pytest.mark.parametrize(("platform", "elf_machine"), [(X86, 62), (ARM, 183)])
def test_micromamba_for_each_platform(lock, cache, platform, elf_machine):
    package = by_name(lock.conda(["micromamba"], platform, "2.17", NONE))["micromamba"]
    binary = cache.fetch(conda_member(cache, package, "bin/micromamba", NONE), NONE).read_bytes()
    assert (binary[:4], binary[18]) == (b"\x7fELF", elf_machine)


def test_an_impossible_version_is_explained(lock):
    with pytest.raises(TensorsmithError, match=r"hdf5.*0\.0\.1") as raised:
        lock.conda(["hdf5=0.0.1"], X86, "2.17", NONE)
    assert raised.value.problems[0].id == "conda-unsolvable"


@pytest.mark.parametrize(("platform", "compiled"), [(X86, {"h5py"}), (ARM, {"h5py", "numpy", "grpcio"})])
def test_the_pins_of_tensorflow_1_15(lock, platform, compiled):
    packages = lock.pip(PINS, "3.7", platform, "2.17", NONE, from_source=["h5py"])
    assert len(packages) == len(PINS)
    assert {p.name for p in packages if p.kind == "sdist"} == {"gast", "termcolor", "wrapt"} | compiled


def test_a_wheel_alone(lock):
    [package] = lock.pip(["tensorflow-cpu==1.15.0"], "3.7", X86, "2.17", NONE, dependencies=False)
    assert package.file.name == "tensorflow_cpu-1.15.0-cp37-cp37m-manylinux2010_x86_64.whl"


@pytest.mark.parametrize("platform", [X86, ARM])
def test_unpinned_dependencies_suit_the_python(lock, cache, platform):
    packages = by_name(
        lock.pip([*PINS, "pandas==1.1.5"], "3.7", platform, "2.17", NONE, from_source=["h5py"])
    )
    assert packages["pandas"].kind == "wheel"
    for name in ("python-dateutil", "pytz"):
        with zipfile.ZipFile(cache.fetch(packages[name].file, NONE)) as wheel:
            [metadata] = [entry for entry in wheel.namelist() if entry.endswith(".dist-info/METADATA")]
            fields, _ = parse_email(wheel.read(metadata))
        assert "3.7.12" in SpecifierSet(fields.get("requires_python", ""))


def test_python_3_6(lock):
    packages = by_name(lock.pip([*PINS, "tensorflow==1.15.2", "pandas==1.1.5"], "3.6", X86, "2.17", NONE))
    assert packages["tensorflow"].file.name == "tensorflow-1.15.2-cp36-cp36m-manylinux2010_x86_64.whl"
    assert "dataclasses" in packages  # Werkzeug needs it before 3.7.


def test_a_lock_file_is_enough_for_another_controller(lock, tmp_path):
    lock.pip(["six==1.15.0"], "3.7", X86, "2.17", NONE)
    assert "://" not in lock.path.read_text()
    empty = Cache(tmp_path)
    [six] = Lock(lock.path, empty).pip(["six==1.15.0"], "3.7", X86, "2.17", NONE)
    assert "six.py" in zipfile.ZipFile(empty.fetch(six.file, NONE)).namelist()

"""Generations and stacks share what is equal, and damage never travels with it."""

import re

import pytest

from tests.support.made_wheels import wheel
from tests.support.python_lab import PINS, PythonLab

pytestmark = [pytest.mark.ssh, pytest.mark.registry, pytest.mark.slow]

SITE = "lib/python3.7/site-packages"
SHARED = f"{SITE}/pytz/__init__.py"
CACHE = f"{SITE}/pytz/__pycache__/__init__.cpython-37.pyc"
CHANGED = PINS | {"six": "1.16.0"}
EMBED = """#include <Python.h>
int main(void) {
    Py_Initialize();
    return PyRun_SimpleString("import six, sys; print(six.__version__, sys.prefix, flush=True)");
}
"""


@pytest.fixture
def host(make_host):
    return make_host()


@pytest.fixture
def lab(tmp_path, host):
    made = PythonLab(tmp_path / "lab", host)
    made.apply()
    yield made
    made.close()


def environment(host, stack="small"):
    return host.run(f"readlink -f tensorsmith/{stack}/*-cpu/env").stdout.strip()


def is_one_file(host, one, other, path):
    return host.path(f"{one}/{path}").samefile(host.path(f"{other}/{path}"))


def contents(host, root):
    """conda-meta holds dates and the scratch folder's name."""
    skipped = r"\( -name __pycache__ -o -name conda-meta \) -prune"
    script = f"cd {root}; find . {skipped} -o -printf '%p %y %m %l\\n' -type f -exec md5sum {{}} + | sort"
    return host.run(script).stdout.splitlines()


def reasons(result):
    return {step["component"]: step["reason"] for step in result.host["steps"]}


def corrupt_unseen(host, path):
    host.run(f"cp -p {path} /tmp/was; printf '#' | dd of={path} conv=notrunc; touch -r /tmp/was {path}")


def test_a_changed_pin_costs_that_package_and_equals_a_fresh_install(lab, host, make_host):
    first = environment(host)
    lab.run("prune", "-y", expect=0)
    lab.change(packages=CHANGED)
    host.mark()
    planned = reasons(lab.plan(expect=3))
    assert host.changed_files() == []
    assert planned["python"].endswith("it shares all its files")
    assert planned["packages"] == "changed: six; it shares all but six"

    lab.apply()
    second = environment(host)
    shipped = {path.name for path in host.path("tensorsmith/.tensorsmith/files").glob("*/[!.]*")}
    assert {name.partition("-")[0] for name in shipped if not name.endswith(".py")} == {"six", "pip"}
    assert is_one_file(host, first, second, SHARED) and is_one_file(
        host, first, second, "lib/python3.7/os.py"
    )
    assert host.run(f"grep -rl --exclude='*.pyc' {first.rpartition('/')[2]} {second} || true").stdout == ""
    assert is_one_file(host, first, second, CACHE)
    assert lab.python("import pytz; print(pytz.timezone.__code__.co_filename)") == f"{second}/{SHARED}"
    assert lab.python("import six, ssl, sys; print(six.__version__, sys.prefix)") == f"1.16.0 {second}"
    lab.plan(expect=0)

    fresh = make_host("fresh")
    lab.configure(fresh, stack="small.yaml", packages=CHANGED)
    lab.apply()
    assert contents(host, second) == contents(fresh, second)


def test_static_libraries_are_shared_and_an_embedded_python_finds_the_active_generation(lab, host):
    first, library = environment(host), "lib/libpython3.7m.a"
    host.write("embed.c", EMBED)
    options = f"-I {first}/include/python3.7m {first}/{library} -fno-lto -rdynamic -lm -ldl -lutil -lpthread"
    host.run(f"gcc -o embed embed.c {options}")
    lab.change(packages=CHANGED)
    lab.apply()
    second = environment(host)
    assert is_one_file(host, first, second, library)
    assert lab.shell("~/embed").stdout == f"1.16.0 {second}\n"
    assert host.run(f"PYTHONHOME={first} ./embed").stdout == f"1.15.0 {first}\n"
    outside = host.run("./embed", check=False)
    assert outside.returncode and "PYTHONHOME" in outside.stderr


def test_a_file_that_several_packages_bring_does_not_depend_on_the_order_of_changes(lab, host):
    inventory = lab.directory / "inventory"
    for name in ("alpha", "beta", "gamma"):
        wheel(inventory, name, {"contested.py": f"owner = {name!r}\n", f"{name}.py": ""})
    lab.change(requirements=["requirements.txt"])
    # In a fresh install, pip lets the first name win.
    for names in ("beta", "beta gamma", "gamma", "gamma alpha", "gamma alpha beta", "gamma beta"):
        (inventory / "requirements.txt").write_text(
            "".join(f"./{name}-1.0-py3-none-any.whl\n" for name in names.split())
        )
        assert "set-aside" not in lab.apply().warnings()
        assert lab.python("import contested; print(contested.owner)") == min(names.split())
    lab.shell("rm contested.py")
    lab.apply()
    assert lab.python("import contested; print(contested.owner)") == "beta"


def test_damage_is_not_passed_on(lab, host):
    first = environment(host)
    sound = host.path(f"{first}/{SHARED}").read_bytes()
    host.run(f"echo 'raise SystemExit' >>{first}/{SITE}/werkzeug/__init__.py")
    corrupt_unseen(host, f"{first}/{SHARED}")
    corrupt_unseen(host, f"{first}/lib/python3.7/this.py")
    cache = f"{first}/{SITE}/google/protobuf/__pycache__/__init__.cpython-37.pyc"
    host.run(f"sed -i s/3.19.6/9.99.9/ {cache}")
    version = "import google.protobuf; print(google.protobuf.__version__)"
    assert lab.python(version) == "9.99.9"
    lab.change(packages=CHANGED)

    done = lab.apply()
    second = environment(host)
    assert "is damaged, so it is not shared" in done.stderr
    assert host.path(f"{second}/{SHARED}").read_bytes() == sound
    assert lab.python(version) == "3.19.6"
    # What is sound in a damaged package is still shared.
    assert is_one_file(host, first, second, f"{SITE}/pytz/tzinfo.py")
    assert is_one_file(host, first, second, "lib/python3.7/os.py")
    assert {action for _, action in lab.apply("--deep").steps()} == {"verify"}
    assert lab.run("rollback", "-y", "--json", expect=1).problems() == ["drifted"]


def test_a_repair_mends_every_generation_that_shares_the_file(lab, host):
    first = environment(host)
    sound = host.path(f"{first}/{SHARED}").read_bytes()
    lab.change(packages=CHANGED)
    lab.apply()
    host.run(f"echo 'edited = 1' >>{first}/{SHARED}; touch -d 2001-01-01 {first}/lib/python3.7/os.py")
    assert lab.run("rollback", "-y", "--json", expect=1).problems() == ["drifted"]

    assert "set-aside" in lab.apply().warnings()
    assert host.run("cat $(find tensorsmith/.tensorsmith/set-aside -type f)").stdout.endswith("edited = 1\n")
    lab.run("rollback", "-y", expect=0)
    assert environment(host) == first and host.path(f"{first}/{SHARED}").read_bytes() == sound


def test_damaged_byte_code_does_not_come_back_by_rollback(lab, host):
    for version in ("1.16.0", "1.17.0"):
        before = environment(host)
        lab.change(packages=PINS | {"six": version})
        lab.apply()
    cache = f"{environment(host)}/{CACHE}"
    assert is_one_file(host, before, environment(host), CACHE)
    damage = f"sed s/US.Eastern/XX.Eastern/ {cache} >/tmp/damaged; cat /tmp/damaged >{cache}"
    assert "Permission denied" in host.run(damage, check=False).stderr
    host.run(f"chmod u+w {cache}; {damage}")
    question = 'import pytz; print("XX.Eastern" in pytz.timezone.__doc__)'
    assert lab.python(question) == "True"

    lab.apply("--deep")
    assert lab.python(question) == "False"
    lab.run("rollback", "-y", expect=0)
    assert environment(host) == before and lab.python(question) == "False"


def test_stacks_share_and_prune_counts_only_what_it_frees(lab, host):
    first = environment(host)
    (lab.directory / "inventory/other.yaml").write_text("extends: small.yaml\nconda_packages: {tree: '*'}\n")
    lab.apply("--data=stack=inventory/other.yaml")
    other = environment(host, "other")
    assert all(is_one_file(host, first, other, path) for path in (SHARED, "lib/python3.7/os.py"))

    for version in ("1.16.0", "1.17.0"):
        lab.change(packages=PINS | {"six": version})
        lab.apply()
    # Reading a shared file through the active generation is no use of the first one.
    host.run(f"find {first} -type f -links 1 -exec touch -a -d 2001-01-01 {{}} +")
    old = host.run(f"dirname $(find tensorsmith/store -lname {first})").stdout.strip()
    record = f"tensorsmith/.tensorsmith/state/{old.rpartition('/')[2]}"
    host.run(f"find {old} -type f -exec touch -a -d 2001-01-01 {{}} +; touch -d 2001-01-01 {record}/retired")
    alone = host.run(f"find {first} -name __pycache__ -prune -o -type f -links 1 -printf '%s\\n'").stdout
    pruned = lab.run("prune", "-y", "--json", expect=0).host["steps"]
    (said,) = [step["what"] for step in pruned if first.rpartition("/")[2] in step["what"]]
    assert float(re.search(r", ([\d.]+) MB", said)[1]) == pytest.approx(
        sum(map(int, alone.split())) / 1e6, 0.1
    )
    assert not host.path(first).exists()
    lab.plan(expect=0)
    lab.plan("--data=stack=inventory/other.yaml", "--data=packages.six=1.15.0", expect=0)


def test_files_are_copied_where_links_are_refused(lab, host):
    first = environment(host)
    host.wrap(
        "cp",
        '[[ " $* " != *" --link "* ]] || { echo "cp: Operation not permitted" >&2; exit 1; }\n'
        'exec "$real" "$@"',
    )
    lab.change(packages=CHANGED)
    lab.apply()
    assert not is_one_file(host, first, environment(host), SHARED)
    assert {action for _, action in lab.apply("--deep").steps()} == {"verify"}

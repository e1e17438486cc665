"""The probe's comparison of a tree with its manifests, run here."""

import subprocess

import pytest

from tensorsmith.host.records import read_records
from tensorsmith.host.scripts import shipped

INSTALL = """
mkdir -p tree/lib state/one state/two
echo code >'tree/lib/a b.py'
echo data >tree/data
ln -s data tree/link
printf 'lib/a b.py\\tpart\\n' >one
printf 'data\\nlink\\n' >two
for unit in one two; do
    echo key >state/$unit/key
    printf %s "$PWD/tree" >state/$unit/root
    write_manifest $unit tree $unit
done
"""


def inspect(folder, change, deep="false"):
    """Whether the tree counts as exact, and its drift."""
    libraries = "".join(shipped(f"{name}.sh").read_text() for name in ("records", "manifest", "probe"))
    script = f"{libraries}state=$PWD/state token=1 deep={deep}\n{INSTALL}(cd tree; {change})\n"
    script += "start_inspecting one two; finish_inspecting"
    result = subprocess.run(["bash", "-c", script], cwd=folder, capture_output=True)
    assert not result.stderr
    records = list(read_records(result.stdout))
    drift = [line.split("\t") for tag, *rest in records if tag == "drift" for line in rest[0].split("\n")]
    return ["exact", f"{folder}/tree"] in records, {path: how for _, _, how, _, path in drift}


@pytest.mark.parametrize(
    ("change", "exact", "drift"),
    [
        (":", True, {}),
        ("mkdir lib/__pycache__; : >lib/__pycache__/a.pyc", True, {}),
        (": >lib/added.py", False, {}),
        (r": >$'two\nlines'", False, {}),
        ("rm data", False, {"data": "missing"}),
        ("mv data moved", False, {"data": "missing"}),
        (r"mv data $'data\n'", False, {"data": "missing"}),
        ("echo more >>'lib/a b.py'", False, {"lib/a b.py": "changed"}),
        ("echo DATA >data; touch -d 2001-01-01 data", False, {"data": "changed"}),
        ("touch -d 2001-01-01 data", False, {"data": "touched"}),
        ("chmod +x data", False, {"data": "touched"}),
        ("ln -sfn lib link", False, {"link": "changed"}),
        ("rm -r lib", False, {"lib/a b.py": "missing"}),
    ],
)
def test_a_change_is_told_from_an_addition(tmp_path, change, exact, drift):
    found_exact, found = inspect(tmp_path, change)

    assert found_exact == exact
    assert found == drift


@pytest.mark.parametrize(("deep", "drift"), [("false", {}), ("true", {"data": "changed"})])
def test_only_a_deep_look_finds_a_change_that_keeps_size_and_time(tmp_path, deep, drift):
    change = "cp -p data ../before; echo DATA >data; touch -r ../before data"

    assert inspect(tmp_path, change, deep)[1] == drift

"""The script that receives files, run here."""

import hashlib
import subprocess

from tensorsmith.host.layout import Layout
from tensorsmith.host.scripts import render
from tensorsmith.host.transfer import Upload
from tensorsmith.supply.file import File


def test_equal_files_with_different_names_all_arrive(tmp_path):
    content, names = b"equal" * 100_000, [f"name-{number}" for number in range(8)]
    sha256 = hashlib.sha256(content).hexdigest()
    layout = Layout(str(tmp_path), str(tmp_path), "stack", "x86_64-glibc2.17-1-cpu")
    uploads = [Upload(File(name, sha256), tmp_path, 0, len(content)) for name in names]
    script = render("engine/upload.sh.j2", layout=layout, uploads=uploads)

    result = subprocess.run(["bash", "-c", script], input=content * len(names), capture_output=True)

    assert result.stdout.split() == [b"whole"] * len(names)
    arrived = {path.name: path.read_bytes() for path in tmp_path.glob(f".tensorsmith/files/{sha256}/*")}
    assert arrived == dict.fromkeys(names, content)

"""Wheels with chosen files."""

import base64
import hashlib
import zipfile


def wheel(folder, name, files, tag="py3-none-any", unlisted=()):
    """A file is its content, or a pair of that and its mode."""
    about = f"{name}-1.0.dist-info"
    files = {
        **files,
        f"{about}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n",
        f"{about}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
    }
    path, rows = folder / f"{name}-1.0-{tag}.whl", []
    with zipfile.ZipFile(path, "w") as archive:
        for member, value in files.items():
            text, mode = value if isinstance(value, tuple) else (value, 0o100600)
            entry = zipfile.ZipInfo(member)
            entry.external_attr = mode << 16
            archive.writestr(entry, text)
            digest = base64.urlsafe_b64encode(hashlib.sha256(text.encode()).digest()).decode().rstrip("=")
            quoted = f'"{member}"' if "," in member else member
            if member not in unlisted:
                rows.append(f"{quoted},sha256={digest},{len(text)}\n")
        archive.writestr(f"{about}/RECORD", "".join(rows) + f"{about}/RECORD,,\n")
    return path

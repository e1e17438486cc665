"""Removes byte-code caches that Python would trust and that are wrong. Runs on Python 3.6 or later.

Usage: bytecode.py JOB_START library|quick|deep FOLDER...
`library` leaves site-packages out. `deep` also compares each cache with what its source compiles to.
The others skip what this job has compiled or checked for sharing: all since the file JOB_START was written.
"""

import contextlib
import marshal
import os
import sys
import time
import types
import warnings
from importlib.util import MAGIC_NUMBER

HEADER = 16 if sys.version_info >= (3, 7) else 12


def is_wrong(cache: str, source: str, deep: bool) -> bool:
    with open(cache, "rb") as stream:
        data = stream.read()
    status = os.stat(source)
    stamp = b"".join((int(n) & 0xFFFFFFFF).to_bytes(4, "little") for n in (status.st_mtime, status.st_size))
    by_hash = HEADER == 16 and data[4:8] != bytes(4)
    # Python replaces such a cache by itself.
    if data[:4] != MAGIC_NUMBER or not (by_hash or data[HEADER - 8 : HEADER] == stamp):
        return False
    try:
        code = marshal.loads(data[HEADER:])
    except Exception:
        return True
    if not (deep and isinstance(code, types.CodeType)):
        return not isinstance(code, types.CodeType)
    level = int(cache[-5]) if cache.endswith((".opt-1.pyc", ".opt-2.pyc")) else 0
    with open(source, "rb") as stream:
        try:
            return code != compile(stream.read(), source, "exec", dont_inherit=True, optimize=level)
        except (SyntaxError, ValueError):
            return False


def remove(cache: str) -> None:
    status = os.lstat(cache)
    # Other generations share it. Their Pythons replace a cache that is empty.
    if status.st_nlink > 1 and "/store/env-" in cache:
        with contextlib.suppress(OSError):
            os.chmod(cache, status.st_mode | 0o200)
            os.truncate(cache, 0)
    os.unlink(cache)


def main() -> None:
    warnings.simplefilter("ignore")
    job, how = os.stat(sys.argv[1]).st_mtime, sys.argv[2]
    for top in sys.argv[3:]:
        for folder, folders, names in os.walk(top):
            if how == "library" and "site-packages" in folders:
                folders.remove("site-packages")
            for name in names if os.path.basename(folder) == "__pycache__" else ():
                stem, found, _ = name.partition(f".{sys.implementation.cache_tag}.")
                cache, source = f"{folder}/{name}", f"{os.path.dirname(folder)}/{stem}.py"
                try:
                    if how != "deep" and job < os.stat(cache).st_ctime <= time.time():
                        continue
                    if found and name.endswith(".pyc") and is_wrong(cache, source, how == "deep"):
                        print(f"Removing damaged byte-code: {ascii(cache)}")  # noqa: RUF010
                        remove(cache)
                except OSError:
                    continue  # Its source is gone, or it belongs to another account.


if __name__ == "__main__":
    main()

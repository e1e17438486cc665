"""Installs wheels, and nothing else, for the environment of the Python that runs this (3.6 or later).

With --stage the environment is not touched: the files go to STAGE/tree, for `place` in place.sh.
"""

import argparse
import csv
import io
import os
import re
import shutil
import stat
import subprocess
import sys
import sysconfig
import zlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Dict, Iterable, Iterator, List, Set
from zipfile import BadZipFile, ZipFile, ZipInfo

# By the wheel's path.
Members = Dict[str, List[ZipInfo]]

SITE = Path(os.path.relpath(sysconfig.get_paths()["purelib"], sys.prefix))
SPECIAL = re.compile(r"[^/]*\.(dist-info|data)/")
MOVED_TO_SITE = re.compile(r"^[^/]*\.data/(purelib|platlib)/")
# More would only wait for each other.
MOST_THREADS = 8
# Making a file takes as long as unpacking this many bytes.
FILE_COST = 30000
SOURCE_TIME = 10**9


@contextmanager
def reading(wheel: str) -> Iterator[ZipFile]:
    try:
        with ZipFile(wheel) as archive:
            yield archive
    except (BadZipFile, zlib.error) as error:
        cause = f"The wheel {os.path.basename(wheel)} is damaged: {error}"
        sys.exit(f"tensorsmith problem:\twheel-damaged\t{cause}\tUse another copy or version of it.")


@contextmanager
def compiled(pip: str, folder: Path) -> Iterator[str]:
    """pip in a folder. Compiling it takes longer than a small install, so its byte-code is kept."""
    kept, new = Path(pip).with_name(f".bytecode-{sys.implementation.cache_tag}.zip"), Path(f"{folder}.new")
    if not folder.exists():
        with reading(pip) as archive:
            archive.extractall(new)
        # Byte-code holds for one time of its source.
        for source in new.rglob("*.py"):
            os.utime(source, (SOURCE_TIME, SOURCE_TIME))
        try:
            with ZipFile(kept) as archive:
                archive.extractall(new)
        # Damage shows as one of many errors, and at the latest in a member's CRC.
        except Exception:
            for path in [kept, *new.rglob("*.pyc")]:
                with suppress(FileNotFoundError):
                    path.unlink()
        new.rename(folder)
    yield str(folder)
    if not kept.exists():
        temporary = kept.with_name(f"{kept.name}.{os.urandom(4).hex()}")
        with ZipFile(temporary, "w") as archive:
            for path in folder.rglob("*.pyc"):
                archive.write(path, path.relative_to(folder))
        temporary.rename(kept)


def install(pip: str, wheels: Iterable[str], *options: str) -> None:
    fixed = ["--isolated", "--disable-pip-version-check", "--no-cache-dir", "--no-index", "--no-deps"]
    fixed += ["--no-compile", "--ignore-installed", "--no-warn-script-location"]
    # With the configuration files off, a site's "user = true" or "target" cannot redirect it.
    environment = dict(os.environ, PIP_CONFIG_FILE=os.devnull)
    python = [sys.executable, "-IS" if sys.flags.no_site else "-I"]
    command = [*python, pip + "/pip", "install", *fixed, *options, *wheels]
    status = subprocess.call(command, env=environment)
    if status:
        sys.exit(status)


def members_of(wheel: str) -> List[ZipInfo]:
    with reading(wheel) as archive:
        return [archive.getinfo(name) for name in set(archive.namelist()) if not name.endswith("/")]


def in_site(name: str) -> str:
    return MOVED_TO_SITE.sub("", name)


def plain_members(contents: Members) -> Members:
    """Those that only have to be unpacked. Where two wheels have the same file, pip decides."""
    claims = Counter(in_site(each.filename) for members in contents.values() for each in members)

    def is_plain(name: str) -> bool:
        is_below_site = name == os.path.normpath(name) and not name.startswith(("/", ".."))
        return is_below_site and claims[name] == 1 and not SPECIAL.match(name)

    return {
        wheel: [each for each in members if is_plain(in_site(each.filename))]
        for wheel, members in contents.items()
    }


def equal_shares(members: Members, number: int) -> List[Members]:
    shares: List[Members] = [{} for _ in range(number)]
    loads = [0] * number
    pairs = [(wheel, each) for wheel in members for each in members[wheel]]
    for wheel, member in sorted(pairs, key=lambda pair: -pair[1].file_size):
        lightest = loads.index(min(loads))
        shares[lightest].setdefault(wheel, []).append(member)
        loads[lightest] += member.file_size + FILE_COST
    return shares


def unpack(share: Members, site: Path) -> None:
    for wheel, members in share.items():
        paths = {f"{site}/{in_site(each.filename)}": each for each in members}
        for folder in {os.path.dirname(path) for path in paths}:
            os.makedirs(folder, exist_ok=True)
        with reading(wheel) as archive:
            for path, member in paths.items():
                with archive.open(member) as source, open(path, "wb") as target:
                    shutil.copyfileobj(source, target, 1 << 20)
                mode = member.external_attr >> 16
                if stat.S_ISREG(mode) and mode & 0o111:
                    os.chmod(path, os.stat(path).st_mode | 0o111)


def with_final_paths(record: bytes, names: Set[str]) -> bytes:
    """pip corrects or adds only the rows of files that it has moved itself."""
    rows = [row for row in csv.reader(record.decode("utf-8", "surrogateescape").splitlines()) if row]
    rows += [[name, "", ""] for name in names - {row[0] for row in rows}]
    text = io.StringIO()
    csv.writer(text).writerows([in_site(row[0]), *row[1:]] if row[0] in names else row for row in rows)
    return text.getvalue().encode("utf-8", "surrogateescape")


def reduced(wheel: str, without: Iterable[ZipInfo], folder: Path) -> str:
    folder.mkdir(exist_ok=True)
    path, names = str(folder / os.path.basename(wheel)), {each.filename for each in without}
    with reading(wheel) as archive, ZipFile(path, "w") as copy:
        for member in archive.infolist():
            if member.filename in names or member.filename.endswith("/"):
                continue
            entry = ZipInfo(member.filename)
            entry.external_attr, entry.file_size = member.external_attr, member.file_size
            with archive.open(member) as source, copy.open(entry, "w") as target:
                if re.fullmatch(r"[^/]*\.dist-info/RECORD", member.filename):
                    target.write(with_final_paths(source.read(), names))
                else:
                    shutil.copyfileobj(source, target)
    return path


def install_staged(pip: str, wheels: List[str], stage: Path, scratch: Path) -> None:
    """pip unpacks on one core, so the plain files are unpacked beside it.

    It still checks each wheel, makes its scripts, and writes a RECORD with the rows of all its files.
    """
    plain = plain_members({wheel: members_of(wheel) for wheel in wheels})
    site = Path(f"{stage}/pip{sys.prefix}", SITE)
    threads = min(int(os.environ.get("JOBS", 1)), MOST_THREADS)
    with ThreadPoolExecutor(threads) as pool:
        unpacking = [pool.submit(unpack, share, site) for share in equal_shares(plain, threads)]
        rest = [reduced(wheel, plain[wheel], stage / "reduced") for wheel in wheels]
        with compiled(pip, scratch / os.path.basename(pip)) as folder:
            install(folder, rest, "--root", f"{stage}/pip")
        for each in unpacking:
            each.result()


def forget_origin(record: Path) -> None:
    """Or `pip freeze` would print the path of our copy of the wheel, and not the version."""
    origin, listing = record / "direct_url.json", record / "RECORD"
    if origin.exists():
        origin.unlink()
        row = os.fsencode(f"{record.name}/{origin.name},")
        lines = listing.read_bytes().splitlines(keepends=True)
        listing.write_bytes(b"".join(line for line in lines if not line.startswith(row)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pip", required=True, help="pip's own wheel")
    parser.add_argument("--stage", type=Path, help="a folder to make")
    parser.add_argument("--scratch", type=Path, help="with --stage: a folder that lasts until the job ends")
    parser.add_argument("--wheels", nargs="*", default=[], metavar="PART=WHEEL")
    arguments = parser.parse_args()
    wheels = list(dict.fromkeys(text.split("=", 1)[1] for text in arguments.wheels))
    if not arguments.stage:
        if wheels:
            install(arguments.pip, wheels)
        return

    staged = Path(f"{arguments.stage}/pip{sys.prefix}")
    staged.mkdir(parents=True)
    if wheels:
        install_staged(arguments.pip, wheels, arguments.stage, arguments.scratch)
    for record in (staged / SITE).glob("*.dist-info"):
        forget_origin(record)
    staged.rename(arguments.stage / "tree")


if __name__ == "__main__":
    main()

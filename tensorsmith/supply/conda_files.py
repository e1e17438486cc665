"""What the controller makes from conda packages: a single file, or the package in a faster format."""

import tarfile
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path, PurePosixPath

from tensorsmith.errors import TensorsmithError
from tensorsmith.settings.model import Mirrors
from tensorsmith.supply import disk
from tensorsmith.supply.cache import Cache
from tensorsmith.supply.file import File, Package
from tensorsmith.supply.rattler_process import RattlerFailed, RattlerProcess

_CHOOSE_ANOTHER = "Choose another version of {}, or run 'tensorsmith fetch --update'."


def conda_member(cache: Cache, package: Package, member: str, mirrors: Mirrors) -> File:
    """One file of a package, such as bin/micromamba. It is extracted once and kept in the cache."""
    key, name = f"conda-member:{package.file.sha256}:{member}", PurePosixPath(member).name
    return _made_once(cache, key, name, lambda: cache.add(name, _extract(cache, package, member, mirrors)))


def repacked(cache: Cache, package: Package, mirrors: Mirrors) -> File:
    """The package in the .conda format, which unpacks over ten times as fast as bzip2."""
    stem = package.file.name.removesuffix(".tar.bz2")
    if stem == package.file.name:
        return package.file
    key = f"conda-repacked:{package.file.sha256}"
    return _made_once(cache, key, f"{stem}.conda", lambda: _repack(cache, package, stem, mirrors))


def _made_once(cache: Cache, key: str, name: str, make: Callable[[], File]) -> File:
    def kept() -> File | None:
        match cache.recall(key):
            case [str(sha256), int(size)]:
                file = File(name, sha256, path=cache.root / "files" / sha256, size=size)
                return file if cache.has(file) else None
        return None

    if file := kept():
        return file
    with cache.exclusive(f"memo:{key}"):
        if not (file := kept()):
            file = make()
            cache.remember(key, [file.sha256, file.size])
    return file


def _repack(cache: Cache, package: Package, stem: str, mirrors: Mirrors) -> File:
    source = cache.fetch(package.file, mirrors)
    with disk.writing_to(cache.root, stem), tempfile.TemporaryDirectory(dir=cache.root) as scratch:
        info, rest = (Path(scratch, f"{part}-{stem}.tar.zst") for part in ("info", "pkg"))
        try:
            _split(source, info, rest)
        except tarfile.TarError as error:
            cause = f"Cannot unpack {package.file.name}: {error}."
            raise TensorsmithError.of("conda-member", cause, _CHOOSE_ANOTHER.format(package.name)) from None
        path = Path(scratch, "package")
        # With no dates in it, every controller makes the same file, and a host needs it only once.
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr(zipfile.ZipInfo("metadata.json"), '{"conda_pkg_format_version": 2}')
            for part in (rest, info):
                with archive.open(zipfile.ZipInfo(part.name), "w") as stream:
                    stream.writelines(disk.chunks(part))
        return cache.keep(f"{stem}.conda", path)


def _split(source: Path, info: Path, rest: Path) -> None:
    from xopen import xopen  # Slow to import.

    with ExitStack() as stack:
        original = stack.enter_context(tarfile.open(source, "r:bz2"))
        streams = (stack.enter_context(xopen(path, "wb", threads=0)) for path in (info, rest))
        about, content = (stack.enter_context(tarfile.open(fileobj=each, mode="w")) for each in streams)
        for member in original:
            target = about if PurePosixPath(member.name).parts[:1] == ("info",) else content
            target.addfile(member, original.extractfile(member) if member.isfile() else None)
            disk.let_others_run()


def _extract(cache: Cache, package: Package, member: str, mirrors: Mirrors) -> bytes:
    source = cache.fetch(package.file, mirrors)
    with disk.writing_to(cache.root, member), tempfile.TemporaryDirectory(dir=cache.root) as scratch:
        # rattler tells the format by the name.
        archive = Path(
            scratch, "package.conda" if package.file.name.endswith(".conda") else "package.tar.bz2"
        )
        archive.symlink_to(source)
        target = Path(scratch, "member")
        job = {"do": "extract", "archive": str(archive), "member": member, "target": str(target)}
        try:
            with closing(RattlerProcess()) as rattler:
                if not rattler.ask(job):
                    raise RattlerFailed("the package has no such file")
        except RattlerFailed as error:
            cause = f"Cannot take {member} from {package.file.name}: {error}."
            raise TensorsmithError.of("conda-member", cause, _CHOOSE_ANOTHER.format(package.name)) from None
        return target.read_bytes()

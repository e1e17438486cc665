"""Where a task gets files and packages: the lock file and the cache, for one host's settings."""

import hashlib
import os
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, TypedDict, Unpack

from tensorsmith.errors import TensorsmithError
from tensorsmith.settings.model import FileSetting, Settings
from tensorsmith.supply.cache import Cache
from tensorsmith.supply.conda_files import conda_member, repacked
from tensorsmith.supply.file import File, Package
from tensorsmith.supply.lock import Lock
from tensorsmith.supply.request import Request, conda_request, name_in, pip_request, source_request
from tensorsmith.supply.sources import ARCHIVE_NAME, at_commit, subdirectory_of

_ARCHIVES = (".whl", ".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")


def requirements(wanted: Mapping[str, str]) -> list[str]:
    """From exact versions, ranges and "*", by name."""
    return [name + ("==" * text[0].isdigit()) + text.removeprefix("*") for name, text in wanted.items()]


class PipOptions(TypedDict, total=False):
    from_source: Collection[str]
    dependencies: bool
    constraints: Collection[str]
    provided: Collection[str]


class Supplier:
    def __init__(self, lock: Lock, cache: Cache, settings: Settings, platform: str) -> None:
        self.lock = lock
        self.cache = cache
        self.settings = settings
        self.platform = platform

    def conda(self, *specs: str, provided: Collection[str] = ()) -> list[Package]:
        return self._answer(conda_request(specs, self.platform, self.settings.glibc, provided))

    def pip(self, wanted: Sequence[str], **options: Unpack[PipOptions]) -> list[Package]:
        settings, second = self.settings, self.settings.mirrors.second_pypi
        named = set(map(name_in, wanted))
        dependencies = options.get("dependencies", True)
        request = pip_request(
            wanted,
            settings.python.minor,
            self.platform,
            settings.glibc,
            named.intersection(options.get("from_source", ())),
            dependencies,
            options.get("constraints", ()),
            options.get("provided", ()),
            [name for name in second.packages if dependencies or name in named] if second else (),
        )
        return self._answer(request)

    def source(self, address: Path | str, may_import: Sequence[str] = ()) -> Package:
        """A package from a file or a folder on the controller, or from a URL."""
        source = self._packed(address) if isinstance(address, Path) else address
        request = source_request(source, self.platform, self.settings.glibc)
        (package,) = self._answer(request.noted(may_import=may_import))
        if isinstance(source, File):
            return replace(package, file=source)
        url = at_commit(source, package.commit) if package.commit else source
        file = replace(package.file, urls=(url,), path=None)
        return replace(package, file=file, subdirectory=subdirectory_of(source))

    def _answer(self, request: Request) -> list[Package]:
        return self.lock.answer(request.noted(stack=self.settings.stack), self.settings.mirrors)

    def _packed(self, path: Path) -> File:
        if path.is_dir():
            return self.cache.packed(path)
        file = self._local(path, None)
        # A bundle has a folder as its archive.
        return file if path.name.endswith(_ARCHIVES) else replace(file, name=ARCHIVE_NAME)

    def file(self, setting: FileSetting) -> File:
        if setting.url and setting.sha256:
            return File(setting.name or "download", setting.sha256, (setting.url,))
        assert setting.path
        return self._local(setting.path, setting.sha256)

    def _local(self, path: Path, sha256: str | None) -> File:
        return self.cache.local(path, sha256)

    def path(self, file: File) -> Path:
        """The file on the controller, verified, and downloaded if need be."""
        return self.cache.fetch(file, self.settings.mirrors)

    def readable(self, setting: FileSetting) -> Path | None:
        """Where a user's own file can be read, if it exists. A rehearsal can read it too."""
        file = setting.path and self.cache.carried(setting.path, setting.sha256)
        if not file:
            return setting.path
        return self.cache.location(file) if self.cache.has(file) else self.path(file)

    def member(self, package: Package, name: str) -> File:
        return conda_member(self.cache, package, name, self.settings.mirrors)

    def quick_to_unpack(self, package: Package) -> File:
        """A conda package for hosts. It may be downloaded, and kept in the cache a second time."""
        return repacked(self.cache, package, self.settings.mirrors)


class Rehearsal(Supplier):
    """Answers with placeholders, so that tasks can name their problems before anything is resolved."""

    def conda(self, *specs: str, provided: Collection[str] = ()) -> list[Package]:
        return [Package(spec.partition("=")[0], "0", "conda", placeholder(spec)) for spec in specs]

    def pip(self, wanted: Sequence[str], **options: Unpack[PipOptions]) -> list[Package]:
        packages: dict[str, Package] = {}
        for text in wanted:
            name = name_in(text)
            kind: Literal["sdist", "wheel"] = "sdist" if name in options.get("from_source", ()) else "wheel"
            exact = re.fullmatch(r"[^=<>~!]*==([^*,;]*)", text)
            packages.setdefault(name, Package(name, exact[1] if exact else "", kind, placeholder(text)))
        return list(packages.values())

    def source(self, address: Path | str, may_import: Sequence[str] = ()) -> Package:
        if isinstance(address, Path) and not address.is_dir():
            self._local(address, None)
        return Package("", "", "wheel", placeholder(str(address)))

    def _local(self, path: Path, sha256: str | None) -> File:
        if file := self.cache.carried(path, sha256):
            return file
        if not (path.is_file() and os.access(path, os.R_OK)):
            raise TensorsmithError.of(
                "file-missing", f"There is no readable file {path}.", "Put it there, or correct the path."
            )
        return File(path.name, placeholder(str(path)).sha256, path=path)


def placeholder(name: str) -> File:
    return File(name, hashlib.sha256(os.fsencode(name)).hexdigest())

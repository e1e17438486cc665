"""The controller's cache by content, shared safely by greenlets and processes.

files/SHA256    verified content; a file's name is never part of a path
partial/SHA256  a download to resume
drop/           whatever the user puts there, matched by content
lock-files/     a link to each lock file that has used this cache
memo/           small derived facts; only the account can read them
"""

import hashlib
import os
import re
import stat
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from tensorsmith.errors import Problem, TensorsmithError
from tensorsmith.settings.model import Mirrors
from tensorsmith.supply import disk, sources
from tensorsmith.supply.cache_folder import CacheFolder
from tensorsmith.supply.file import File, Progress

_SHA256 = re.compile(r"[0-9a-f]{64}")


class Cache(CacheFolder):
    def __init__(self, root: Path | None = None) -> None:
        super().__init__(root)
        self._packed: dict[Path, File] = {}
        self._hashing: dict[Path, threading.Lock] = {}
        self._hashes: dict[Path, tuple[list[int], str]] = {}
        # Apart from those, since this process has not read these files.
        self._recalled: dict[Path, tuple[list[int], str]] = {}
        self._last_failure: dict[tuple[File, str], TensorsmithError] = {}

    def local(self, path: Path, sha256: str | None = None) -> File:
        """A user's file, left where it is. It is hashed again only when it has changed."""
        path = path.absolute()
        remedy = "Correct the path: it must name a readable file on the controller."
        try:
            status = path.stat()
            if not stat.S_ISREG(status.st_mode):
                what = "a folder" if stat.S_ISDIR(status.st_mode) else "not a regular file"
                raise TensorsmithError.of("file-unreadable", f"{path} is {what}.", remedy)
            actual = self._remembered_hash(path)
        except FileNotFoundError:
            raise TensorsmithError.of("file-missing", f"{path} does not exist.", remedy) from None
        except OSError as error:
            cause = f"{path} cannot be read: {error.strerror}."
            raise TensorsmithError.of("file-unreadable", cause, remedy) from None
        if sha256 is not None and sha256.lower() != actual:
            cause = f"{path} has sha256 {actual}, not {sha256}."
            remedy = "Get the file again, or correct its sha256 in the settings."
            raise TensorsmithError.of("file-wrong-hash", cause, remedy)
        return File(path.name, actual, path=path, size=status.st_size)

    def carried(self, path: Path, sha256: str | None) -> File | None:
        """A user's file that is not at its path, but has come here another way: in a bundle."""
        return None

    def add(self, name: str, data: bytes) -> File:
        """Keeps content that we made."""
        sha256 = hashlib.sha256(data).hexdigest()
        path = self.root / "files" / sha256
        file = File(name, sha256, path=path, size=len(data))
        if not self._holds(path, file):
            with disk.writing_to(self.root, name), disk.replacing(path) as temporary:
                temporary.write_bytes(data)
        return file

    def keep(self, name: str, path: Path) -> File:
        """Copies a file in."""
        file = File(name, disk.sha256_of(path), size=path.stat().st_size)
        if not self._holds(self.location(file), file):
            with self.receive(file) as stream:
                stream.writelines(disk.chunks(path))
        return replace(file, path=self.location(file))

    def packed(self, folder: Path) -> File:
        """A project's folder as an archive. It is packed once for all hosts."""
        with self.exclusive(f"pack:{folder}"):
            if folder not in self._packed:
                with disk.writing_to(self.root, str(folder)), tempfile.NamedTemporaryFile() as archive:
                    sources.pack_folder(folder, Path(archive.name))
                    self._packed[folder] = self.keep(sources.ARCHIVE_NAME, Path(archive.name))
        return self._packed[folder]

    def has(self, file: File) -> bool:
        """Whether a copy seems to be here. Only `fetch` proves it."""
        return any(
            os.path.isfile(path) and file.size in (None, path.stat().st_size) for path in self._copies(file)
        )

    def fetch(self, file: File, mirrors: Mirrors, progress: Progress | None = None) -> Path:
        """A path that holds the file, verified. Its last part need not be the file's name."""
        request = (file, mirrors.model_dump_json())
        failure_before = self._last_failure.get(request)
        if path := self._verified_copy(file):
            return path
        with disk.writing_to(self.root, file.name), self.exclusive(f"file:{file.sha256}"):
            if path := self._verified_copy(file):
                return path
            # Those who queued behind a failed download share its failure, not its time-outs.
            if (failure := self._last_failure.get(request)) and failure is not failure_before:
                raise TensorsmithError(*failure.problems)
            try:
                return self._acquire(file, mirrors, progress)
            except TensorsmithError as error:
                self._last_failure[request] = error
                raise

    @contextmanager
    def receive(self, file: File) -> Iterator[BinaryIO]:
        """A stream for the file's content, which enters the cache only if its sha256 is right."""
        in_callers_block = False
        try:
            with disk.replacing(self.location(file)) as temporary:
                with temporary.open("wb") as stream:
                    in_callers_block = True
                    yield stream
                    in_callers_block = False
                if (actual := disk.sha256_of(temporary)) != file.sha256:
                    cause = f"{file.name} arrived with sha256 {actual}, not {file.sha256}."
                    remedy = "It was cut short, or is damaged at its source. Run again."
                    raise TensorsmithError.of("file-wrong-hash", cause, remedy)
        except OSError as error:
            # A broken connection is an OSError too, and is the caller's to explain.
            if in_callers_block and not disk.is_disk_full(error):
                raise
            raise disk.cache_failure(self.root, file.name, error) from error

    def location(self, file: File) -> Path:
        """Where the cache keeps the file, or would. Only `fetch` proves what is there."""
        if not _SHA256.fullmatch(file.sha256):
            cause = f"{file.sha256!r}, given for {file.name}, is not a sha256."
            raise TensorsmithError.of("file-wrong-hash", cause, "Give 64 lower-case hexadecimal digits.")
        return self.root / "files" / file.sha256

    def _copies(self, file: File) -> list[Path]:
        return [path for path in dict.fromkeys([file.path, self.location(file)]) if path]

    def _verified_copy(self, file: File) -> Path | None:
        return next((path for path in self._copies(file) if self._holds(path, file)), None)

    def _holds(self, path: Path, file: File) -> bool:
        try:
            return path.is_file() and self._hash(path) == file.sha256
        except OSError:
            return False

    def _hash(self, path: Path) -> str:
        """Reads the file unless this process has, and it is untouched since: fifty hosts cost one pass."""
        with self._hashing.setdefault(path, threading.Lock()):
            status = path.stat()
            known = self._hashes.get(path)
            if known and known[0] == disk.fingerprint(status):
                return known[1]
            settled = disk.is_settled(status)
            sha256 = disk.sha256_of(path)
            if settled:
                self._hashes[path] = (disk.fingerprint(status), sha256)
            return sha256

    def _remembered_hash(self, path: Path) -> str:
        status = path.stat()
        key = f"sha256:{path}"
        match self._recalled.get(path) or self.recall(key):
            case [seen, str(sha256)] if seen == disk.fingerprint(status):
                self._recalled[path] = (seen, sha256)
                return sha256
        settled = disk.is_settled(status)
        sha256 = self._hash(path)
        if settled:
            self.remember(key, [disk.fingerprint(status), sha256])
        return sha256

    def _acquire(self, file: File, mirrors: Mirrors, progress: Progress | None) -> Path:
        path = self.location(file)
        damaged = path.exists()
        path.unlink(missing_ok=True)
        for folder in (self.drop, path.parent, self.root / "partial"):
            folder.mkdir(parents=True, exist_ok=True)
        if dropped := self._dropped(file):
            with self.receive(file) as stream:
                stream.writelines(disk.chunks(dropped))
        else:
            self._bring(file, mirrors, progress, damaged)
        return path

    def _bring(self, file: File, mirrors: Mirrors, progress: Progress | None, damaged: bool) -> None:
        """Gets into the cache a file that is nowhere on the controller."""
        if not file.urls:
            raise TensorsmithError(self._lost(file, damaged))

        from tensorsmith.supply.origins import obtain  # httpx is slow to import.

        partial = self.root / "partial" / file.sha256
        obtain(self, file, mirrors, partial, progress)
        partial.replace(self.location(file))

    def _dropped(self, file: File) -> Path | None:
        for path in sorted(self.drop.rglob("*")):
            with suppress(OSError):
                could_be = path.is_file() and file.size in (None, path.stat().st_size)
                if could_be and self._remembered_hash(path) == file.sha256:
                    return path
        return None

    def _lost(self, file: File, damaged: bool) -> Problem:
        if file.path and file.path != self.location(file):
            cause = f"{file.path} has changed or gone since this run began (its sha256 was {file.sha256})."
            return Problem("file-changed", cause, "Run again once the file is complete.")
        state = "was damaged in the cache" if damaged else "is not in the cache"
        cause = f"{file.name} (sha256 {file.sha256}) {state}, and has no URL."
        remedy = f"Run again to make it afresh, or put a good copy in {self.drop}."
        return Problem("file-damaged" if damaged else "file-missing", cause, remedy)

"""tensorsmith.lock: each set of requirements is resolved once, and then read back with no network."""

import threading
from collections.abc import Callable
from pathlib import Path

from pydantic import ValidationError

from tensorsmith.errors import TensorsmithError
from tensorsmith.settings.model import Mirrors
from tensorsmith.supply import lock_format
from tensorsmith.supply.cache import Cache
from tensorsmith.supply.file import Package
from tensorsmith.supply.rattler_process import RattlerProcess
from tensorsmith.supply.request import Request


class Lock:
    def __init__(self, path: Path, cache: Cache, update: bool = False, inventory: str = "") -> None:
        """With `update`, each request is resolved afresh, once. New entries are noted as `inventory`'s."""
        self.path = path.absolute()
        self.inventory = inventory
        self._cache = cache
        self._update = update
        # The file's entries when this run began, and those that the run has asked for.
        self.stored = lock_format.read(self.path)
        self.used: lock_format.Entries = {}
        self._failures: dict[tuple[Request, str], TensorsmithError] = {}
        self._turns: dict[Request, threading.Lock] = {}
        self._rattler = RattlerProcess()

    def close(self) -> None:
        """Ends the conda solver's process now. Otherwise it leaves by itself, when idle or at exit."""
        self._rattler.close()

    def keep_only(self, is_used: Callable[[Request], bool]) -> int:
        """Returns how many entries have left the file."""
        with self._cache.exclusive(f"lock:{self.path.resolve()}"):
            entries = lock_format.read(self.path)
            # Another process may have added an entry for settings that this one does not know.
            unused = [request for request in entries if request in self.stored and not is_used(request)]
            if unused:
                lock_format.write(self.path, {key: entries[key] for key in entries if key not in unused})
        return len(unused)

    def answer(self, request: Request, mirrors: Mirrors) -> list[Package]:
        """conda's packages come in install order. pip's come by name, each as its best wheel or its sdist."""
        if not request.requirements:
            return []
        with self._turns.setdefault(request, threading.Lock()):
            if not self.used:
                self._cache.note_lock_file(self.path)
            if request not in self.used:
                # One host's broken mirror must not fail the hosts that have another.
                attempt = (request, mirrors.model_dump_json())
                if failure := self._failures.get(attempt):
                    raise type(failure)(*failure.problems)
                try:
                    self.used[request] = self._look_up_or_resolve(request, mirrors)
                except TensorsmithError as error:
                    self._failures[attempt] = error
                    raise
            return list(self.used[request])

    def _look_up_or_resolve(self, request: Request, mirrors: Mirrors) -> list[Package]:
        if not self._update and request in self.stored:
            return self.stored[request]
        if not self._update and request in (entries := lock_format.read(self.path)):
            return entries[request]
        packages = self._resolve(request, mirrors)
        with self._cache.exclusive(f"lock:{self.path.resolve()}"):
            entries = lock_format.read(self.path)
            # If another process answered first, its hosts may already have those files.
            if request not in entries or (self._update and entries[request] != packages):
                entries[request.noted(inventory=self.inventory)] = packages
                lock_format.write(self.path, entries)
            return entries[request]

    def _resolve(self, request: Request, mirrors: Mirrors) -> list[Package]:
        if request.kind == "conda":
            from tensorsmith.supply import conda_resolver

            packages = conda_resolver.resolve(request, self._cache, mirrors, self._update, self._rattler)
        elif request.kind == "source":
            from tensorsmith.supply import source_resolver

            packages = [
                source_resolver.resolve(request.notes.source, request.notes.may_import, self._cache, mirrors)
            ]
        else:
            from tensorsmith.supply import pip_resolver

            packages = pip_resolver.resolve(request, self._cache, mirrors, self._update)
        for package in packages:
            try:
                lock_format.LockedPackage.of(package)
            except ValidationError:
                cause = (
                    f"The index lists {package.file.name!r} with a name or checksum that is not safe to use."
                )
                remedy = f"Check mirrors.{'conda' if request.kind == 'conda' else 'pypi'}."
                raise TensorsmithError.of(f"{request.kind}-unavailable", cause, remedy) from None
        return packages

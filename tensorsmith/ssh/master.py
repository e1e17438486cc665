"""One login by ssh that all commands share: the user's open ControlMaster, or else one of our own."""

import contextlib
import functools
import os
import shlex
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from subprocess import DEVNULL

from tensorsmith.ssh.destination import Destination, path_option
from tensorsmith.ssh.failures import LinkError, explain, failure
from tensorsmith.ssh.process import Process
from tensorsmith.ssh.prompts import Prompts, has_terminal

SHORTEST_TICK, LONGEST_TICK = 0.005, 0.1
KEEP_ALIVES = 5
# Its input closes however this process ends, so no login outlives us.
CLEANER = 'cat; for each in "$0"/*/socket; do ssh -F /dev/null -S "$each" -O exit host; done; rm -rf "$0"'

_jump_hosts: dict[tuple[str, ...], "Master"] = {}


@functools.cache
def _scratch() -> "tuple[str, subprocess.Popen[bytes]]":
    # A socket's path holds about 100 bytes, and ssh adds to it.
    folder = tempfile.mkdtemp(prefix="tensorsmith-", dir="/tmp" if len(tempfile.gettempdir()) > 40 else None)
    command = ["/bin/sh", "-c", CLEANER, folder]
    return folder, subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True
    )


class Master:
    def __init__(self, destination: Destination) -> None:
        self.destination = destination
        self.socket = destination.options.get("controlpath", "")
        self.proxy: str | None = None
        self.log = ""
        self._ssh: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._failure: LinkError | None = None

    def is_active(self) -> bool:
        if self._ssh:
            return self._ssh.poll() is None
        check = self._client("-Ocheck")
        return (
            os.path.exists(self.socket)
            and not subprocess.run(check, input=b"", capture_output=True).returncode
        )

    def open_session(self, **_: object) -> Process:
        return Process(self._client("-A" if self.destination.data["ssh_forward_agent"] else "-a"))

    def fell_silent(self) -> bool:
        return bool(self._ssh) and "not responding" in self._read("log")

    def close(self) -> None:
        """The user's own master stays open."""
        if ssh := self._ssh:
            self._ssh, self.socket = None, self.destination.options.get("controlpath", "")
            if ssh.poll() is None:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(ssh.pid, signal.SIGKILL)
            ssh.wait()
            shutil.rmtree(self._folder, ignore_errors=True)

    def open(self, flags: Sequence[str] = ()) -> None:
        """Hosts that wait for the same jump host share one attempt."""
        earlier_failure = self._failure
        with self._lock:
            if self._failure and self._failure is not earlier_failure:
                raise self._failure
            if self.is_active():
                return
            self.close()
            try:
                self._log_in([*flags, *self._route()])
            except BaseException as error:
                self._failure = error if isinstance(error, LinkError) else None
                self.close()
                raise

    def _client(self, flag: str) -> list[str]:
        # If the master is gone, ssh would try to connect by itself.
        alone = ["-F", os.devnull, "-oProxyCommand=false", "-oLogLevel=ERROR", "-enone"]
        return ["ssh", *alone, path_option("ControlPath", self.socket), flag, "--", "host"]

    def _route(self) -> list[str]:
        """We log in to a jump host ourselves, so that all hosts behind it need only one login."""
        self.proxy = self.destination.proxy_command()
        if not (hop := self.destination.jump_host()):
            return []
        jump_host = _jump_hosts.setdefault((hop.alias, *hop.flags), Master(hop))
        jump_host.open()
        self.proxy = shlex.join(
            jump_host._client("-W[{hostname}]:{port}".format_map(self.destination.options))
        )
        return [f"-oProxyCommand={self.proxy.replace('%', '%%')}", "-oProxyUseFdpass=no"]

    def _log_in(self, flags: list[str]) -> None:
        to = self.destination
        self._folder = Path(tempfile.mkdtemp(dir=_scratch()[0]))
        self.socket = str(self._folder / "socket")
        may_ask = has_terminal() and to.options["batchmode"] != "yes"
        if not may_ask or (to.data["ssh_password"] and not to.jumps):
            flags += ["-oPasswordAuthentication=no", "-oKbdInteractiveAuthentication=no"]
        if to.options.get("forkafterauthentication") == "yes":
            flags.append("-oForkAfterAuthentication=no")
        flags += ["-A" if to.data["ssh_forward_agent"] else "-a", "-N", "-oBatchMode=no"]
        flags += ["-oControlMaster=yes", "-oControlPersist=no", path_option("ControlPath", self.socket)]
        flags += ["-oClearAllForwardings=yes", "-oPermitLocalCommand=no"]
        flags += [f"-oServerAliveInterval={max(1, to.patience // KEEP_ALIVES)}"]
        flags += [f"-oServerAliveCountMax={min(to.patience, KEEP_ALIVES)}"]
        flags += ["-E", str(self._folder / "log"), "-oLogLevel=DEBUG1", "-oFingerprintHash=sha256"]
        prompts = Prompts(self._folder, to.data["ssh_key_password"], may_ask=may_ask)
        with contextlib.closing(prompts), open(self._folder / "errors", "wb") as errors:
            self._ssh = subprocess.Popen(
                ["ssh", *flags, *to.flags, "--", to.alias],
                stdin=DEVNULL,
                stdout=DEVNULL,
                stderr=errors,
                env=prompts.environment,
                start_new_session=True,
            )
            # Sums of ticks: time in which this process was busy or at a prompt is not silence.
            waited = quiet = 0.0
            while not os.path.exists(self.socket):
                # Many logins at once are slow, and frequent looks would slow them further.
                time.sleep(tick := min(SHORTEST_TICK + waited / 10, LONGEST_TICK))
                waited += tick
                prompts.serve()
                has_ended = self._ssh.poll() is not None
                before, self.log = self.log, self._read("log")
                quiet = quiet + tick if self.log == before else 0
                if has_ended:
                    raise explain(to.title, self.log, self._read("errors"))
                if quiet > to.patience:
                    raise failure("unreachable", to.title, f"it said nothing for {to.patience} s")

    def _read(self, name: str) -> str:
        with contextlib.suppress(FileNotFoundError):
            return (self._folder / name).read_text(errors="replace")
        return ""

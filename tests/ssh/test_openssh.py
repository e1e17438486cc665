"""Where ssh logs in, we do too."""

import contextlib
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tensorsmith.link import Link, LinkError
from tests.ssh.test_connecting import SECRET, agent_with, attempt, entry, keygen, locked_copy, without
from tests.ssh.test_host_keys import start
from tests.ssh.test_hosts import eventually
from tests.support.hosts import Host
from tests.support.hosts.controller import REPOSITORY, pyinfra_host, run_pyinfra
from tests.support.lab import TinyLab

pytestmark = [pytest.mark.ssh, pytest.mark.lab(kind=TinyLab)]

TWO_FACTORS = ["AuthenticationMethods publickey,password"]


@pytest.fixture
def host(tmp_path):
    with Host("node", tmp_path, hostile=False) as host:
        yield host


def only(folder, text):
    """Host data that leaves everything to this ssh_config."""
    (folder / "config").write_text(text)
    return {"ssh_config_file": str(folder / "config"), "ssh_look_for_keys": False, "ssh_allow_agent": False}


def test_forms_of_ssh_config(tmp_path, host):
    node = entry("node", host)
    (tmp_path / "with space").write_text(node)
    (tmp_path / "other").write_text("Host other\nPort 1\n")
    (tmp_path / "known-127.0.0.1").write_text(host.known_hosts_file.read_text())
    settings = node.replace("Host node", "")
    for text in [
        f'Include {tmp_path}/other "{tmp_path}/with space"',
        f"Include {tmp_path}/other\n{settings}",
        f"HostName 127.0.0.1\nMatch final all\n{settings}",
        f'Match exec "test %n = node"\n{settings}',
        f"ProxyCommand none\nProxyCommand false\n{node}",
        f"ProxyJump none\nProxyJump 127.0.0.1:1\n{node}",
        f"ConnectTimeout 10s\n{node}",
        f"UserKnownHostsFile {tmp_path}/known-%h\n{node}",
        f"RemoteCommand exit 9\nRequestTTY force\nForkAfterAuthentication yes\nLogLevel QUIET\n{node}",
        f"ControlMaster auto\nControlPersist 9\nControlPath {tmp_path}/absent/%C\n{node}",
    ]:
        assert attempt(only(tmp_path, text)) == "node", text


def test_hosts_share_one_login_to_a_jump_host(tmp_path, host):
    deploy = """
        from pyinfra import host
        from pyinfra.facts.server import Hostname

        print(host.get_fact(Hostname))
    """
    with Host("bastion", tmp_path) as bastion:
        host.reachable_from(bastion)
        host.set_password(SECRET)
        text = f"{entry('bastion', bastion)}Host n?\nProxyJump bastion\nProxyCommand false{entry('n?', host)}"
        hosts = {f"n{number}": only(tmp_path, text) for number in range(3)}
        hosts["n3"] = hosts["n0"] | {"ssh_paramiko_connect_kwargs": {"compress": True}}
        result = run_pyinfra(tmp_path, hosts, deploy, "--dry")
        assert (result.stdout, bastion.ssh_logins) == ("node\n" * 4, 1), result.stderr


def test_the_inventorys_key_and_known_hosts_serve_the_jump_host(tmp_path, host):
    with Host("bastion", tmp_path) as bastion:
        host.reachable_from(bastion)
        bastion.write("/etc/ssh/authorized_keys", host.key_file.with_suffix(".pub").read_text(), root=True)
        known = tmp_path / "known 100%"
        known.write_text(host.known_hosts_file.read_text() + bastion.known_hosts_file.read_text())
        text = f"Host bastion\nHostName 127.0.0.1\nHost 127.0.0.1\nProxyJump dev@bastion:{bastion.port}"
        assert attempt(host.ssh_data | only(tmp_path, text) | {"ssh_known_hosts_file": str(known)}) == "node"


def test_identities_only_with_a_full_agent(tmp_path, host):
    keys = [tmp_path / f"wrong{number}" for number in range(8)]
    for key in keys:
        keygen("-t", "ed25519", "-N", "", "-f", key)
    locked, public = locked_copy(host, tmp_path / "locked"), tmp_path / "alone.pub"
    public.write_text(host.key_file.with_suffix(".pub").read_text())
    with agent_with(*keys, host.key_file) as agent:
        for identity in (locked, public):
            text = f"IdentityAgent {agent}\nIdentitiesOnly yes\nIdentityFile {identity}"
            data = without(host.ssh_data, "ssh_key") | only(tmp_path, text) | {"ssh_allow_agent": True}
            assert attempt(data) == "node", identity


def test_agent_forwarding_is_off_unless_the_inventory_asks(tmp_path, host, monkeypatch):
    host.set_password(SECRET)
    with agent_with(host.key_file) as agent:
        monkeypatch.setenv("SSH_AUTH_SOCK", agent)
        data = host.ssh_data | only(tmp_path, "ForwardAgent yes") | {"ssh_allow_agent": True}
        for forward in (False, True):
            link = Link(pyinfra_host("node", **data, ssh_forward_agent=forward))
            assert (link.run("ssh-add -l").status == 0) == forward
            link.close()


def test_a_key_that_others_can_read_is_named(host):
    host.key_file.chmod(0o644)
    with pytest.raises(LinkError, match=f"{host.key_file}.*bad permissions"):
        Link(pyinfra_host("node", **host.ssh_data)).run("true")


def test_an_open_control_master_gets_past_a_second_factor(tmp_path, lab):
    deploy = """
        from io import StringIO
        from pyinfra.operations import files

        files.put(src=StringIO("text"), dest="/home/dev/file")
    """
    with Host("node", tmp_path, hostile=False, sshd_options=TWO_FACTORS) as host:
        host.set_password("word")
        data = only(tmp_path, f"ControlPath {tmp_path}/%p\n{entry('node 127.0.0.1', host)}")
        assert attempt(data) == "authentication"
        assert attempt(data | {"ssh_password": "word"}) == "node"

        (askpass := tmp_path / "askpass").write_text("#!/bin/sh\necho word\n")
        askpass.chmod(0o755)
        environment = os.environ | {"SSH_ASKPASS": str(askpass), "SSH_ASKPASS_REQUIRE": "force"}
        with subprocess.Popen(
            ["ssh", "-F", data["ssh_config_file"], "-MN", "node"], env=environment
        ) as master:
            try:
                eventually((tmp_path / str(host.port)).stat)()
                logins = host.ssh_logins
                assert attempt(data) == "node"
                result = run_pyinfra(tmp_path, {"@tensorsmith/node": data}, deploy, "-y", take_over=False)
                assert result.returncode == 0, result.stderr
                lab.configure((host, data))
                lab.plan(expect=3)
                assert (host.path("file").read_text(), host.ssh_logins, master.poll()) == (
                    "text",
                    logins,
                    None,
                )
            finally:
                master.terminate()


def test_a_second_factor_is_asked_at_a_terminal(tmp_path):
    with Host("node", tmp_path, hostile=False, sshd_options=TWO_FACTORS) as host:
        host.set_password("word")
        keyboard, terminal = os.openpty()
        with start(host.ssh_data, stdin=terminal, stderr=terminal, start_new_session=True) as process:
            os.close(terminal)
            with open(keyboard, "r+b", buffering=0) as screen:
                assert b"password:" in screen.read(1000)
                screen.write(b"word\n")
                assert process.communicate(timeout=60)[0].strip() == "node"


def test_a_killed_controller_leaves_no_login_and_no_files(host):
    program = f"""if True:
        from tensorsmith.link import Link
        from tests.support.hosts.controller import pyinfra_host

        print(Link(pyinfra_host("node", **{host.ssh_data!r})).host.connector.connection().socket, flush=True)
        input()
    """
    pipe = subprocess.PIPE
    with (
        subprocess.Popen([sys.executable, "-c", program], cwd=REPOSITORY, stdin=pipe, stdout=pipe) as process,
        contextlib.ExitStack() as cleanup,
    ):
        cleanup.callback(process.kill)
        folder = Path(process.stdout.readline().decode()).parents[1]
        assert folder.stat().st_mode & 0o077 == 0
        host.run("pgrep -x sshd")

    @eventually
    def is_gone():
        assert not folder.exists()
        assert host.run("pgrep -x sshd", check=False).stdout == ""

    is_gone()

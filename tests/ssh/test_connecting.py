"""The ways in that labs have, against a real sshd."""

import contextlib
import json
import os
import shlex
import socket
import subprocess
import sys
import tempfile
import time

import pytest

from tensorsmith.link import Link, LinkError
from tests.support.hosts import Host
from tests.support.hosts.controller import REPOSITORY, pyinfra_host, run_pyinfra

pytestmark = pytest.mark.ssh

SECRET = "pass 密码 $(word)'"


@pytest.fixture
def host(tmp_path):
    with Host("node", tmp_path, hostile=False) as host:
        yield host


@pytest.fixture
def config(tmp_path):
    """Writes an ssh_config, and returns the host data that names it."""

    def write(text, name="ssh_config"):
        (tmp_path / name).write_text(text)
        return {"ssh_config_file": str(tmp_path / name)}

    return write


def without(data, *keys):
    return {key: value for key, value in data.items() if key not in keys}


def attempt(data):
    """The host's name if it lets us in, or else the problem's id."""
    with contextlib.closing(Link(pyinfra_host("node", **data))) as link:
        try:
            return link.run("hostname").output.decode().strip()
        except LinkError as error:
            assert "node" in str(error) or "the jump host" in str(error)
            assert error.retryable == (error.problems[0].id in ("unreachable", "link-lost"))
            return error.problems[0].id


def keygen(*arguments):
    subprocess.run(["ssh-keygen", "-q", *map(str, arguments)], check=True, capture_output=True)


def locked_copy(host, path):
    path.write_bytes(host.key_file.read_bytes())
    path.chmod(0o600)
    keygen("-p", "-a", 1, "-N", SECRET, "-f", path)
    return str(path)


def entry(name, host):
    return f"""
        Host {name}
            HostName 127.0.0.1
            Port {host.port}
            User dev
            IdentityFile {host.key_file}
            UserKnownHostsFile {host.known_hosts_file}
    """


@contextlib.contextmanager
def agent_with(*keys):
    # A socket's path holds about 100 bytes, and pytest's folders may be deeper.
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        path = f"{folder}/agent"
        with subprocess.Popen(["ssh-agent", "-D", "-a", path], stdout=subprocess.PIPE) as agent:
            try:
                agent.stdout.readline()
                subprocess.run(["ssh-add", "-q", *keys], env=os.environ | {"SSH_AUTH_SOCK": path}, check=True)
                yield path
            finally:
                agent.terminate()


def test_every_way_in_connects_and_reconnects(tmp_path, host, config):
    deploy = """
        import json
        from pyinfra import host
        from pyinfra.facts.server import Hostname
        from tensorsmith.link import Link, LinkError

        link, seen = Link(host), []
        seen.append(link.run("hostname").output.decode().strip())
        try:
            link.run("kill -9 $PPID; sleep 400")  # The parent is this connection's sshd.
        except LinkError as error:
            seen.append(error.problems[0].id)
        seen.append(link.run("hostname").output.decode().strip())
        seen.append(host.get_fact(Hostname))
        print(json.dumps([host.name, seen]))
    """
    host.set_password(SECRET)
    with (
        Host("outer", tmp_path) as outer,
        Host("inner", tmp_path) as inner,
        agent_with(host.key_file) as agent,
    ):
        host.reachable_from(outer)
        inner.reachable_from(outer)
        host.reachable_from(inner)
        by_config = config(
            f"""
            Host jump
                ProxyJump outer
            Host two-jumps
                ProxyJump outer,dev@inner:{inner.port}
            Host command
                ProxyCommand ssh -F {tmp_path}/ssh_config -o BatchMode=yes -W %h:%p outer
            {entry("outer", outer)}{entry("inner", inner)}{entry("jump two-jumps command", host)}
            """
        ) | {"ssh_allow_agent": False}
        keyless = without(host.ssh_data, "ssh_key")
        locked = locked_copy(host, tmp_path / "locked")
        hosts = {
            "jump": by_config,
            "two-jumps": by_config,
            "command": by_config,
            "password": keyless | {"ssh_password": SECRET},
            "passphrase": keyless | {"ssh_key": locked, "ssh_key_password": SECRET},
            "agent": keyless | {"ssh_allow_agent": True},
            "locked-key-in-agent": keyless
            | {"ssh_key": locked_copy(host, tmp_path / "locked2"), "ssh_allow_agent": True},
        }
        result = run_pyinfra(tmp_path, hosts, deploy, "-y", SSH_AUTH_SOCK=agent)
        assert result.returncode == 0, result.stderr
        assert dict(map(json.loads, result.stdout.splitlines())) == {
            name: ["node", "link-lost", "node", "node"] for name in hosts
        }
        assert (host.ssh_logins, outer.ssh_logins, inner.ssh_logins) == (14, 3, 1)
        assert "Traceback" not in result.stderr, result.stderr


@pytest.mark.parametrize("proxy", ["ProxyJump bastion", "ProxyCommand ssh -q -F {config} -W %h:%p bastion"])
def test_faults_of_a_bastion(tmp_path, host, config, proxy):
    with Host("bastion", tmp_path) as bastion:
        proxy = proxy.format(config=tmp_path / "ssh_config")
        data = host.ssh_data | config(
            f"ConnectTimeout 3{entry('bastion', bastion)}\nMatch !originalhost bastion\n{proxy}"
        )
        assert attempt(data) == "unreachable"
        if "Jump" in proxy:
            with pytest.raises(LinkError, match=r"forwarding request failed"):
                Link(pyinfra_host("node", **data)).run("true")
        host.reachable_from(bastion)
        link = Link(pyinfra_host("node", **data))
        with pytest.raises(LinkError, match="was cut"):
            link.run("echo; sleep 400", sink=lambda _: bastion.cut())
        time.sleep(0.5)
        link.run("true")

        with pytest.raises(LinkError, match=r"was (silent|cut)"):
            link.run("echo; cat >/dev/null", feed=[bytes(1 << 20)] * 999, sink=lambda _: bastion.silence())
        bastion.cut()
        bastion.restore()
        time.sleep(0.5)
        assert link.run("hostname").output == b"node\n"
        link.close()

        bastion.change_host_key()
        bastion.cut()
        time.sleep(0.5)
        assert attempt(data) == ("host-key-changed" if "Jump" in proxy else "unreachable")


def test_a_bastion_is_not_given_the_password(tmp_path, host, config):
    with Host("bastion", tmp_path) as bastion:
        host.reachable_from(bastion)
        bastion.set_password(SECRET)
        host.set_password(SECRET)
        jump = config(
            "Host bastion\nHostName 127.0.0.1\nProxyJump none\nStrictHostKeyChecking accept-new\n"
            f"Host *\nProxyJump dev@bastion:{bastion.port}"
        )
        assert (
            attempt(without(host.ssh_data, "ssh_key") | jump | {"ssh_password": SECRET}) == "authentication"
        )
        assert bastion.ssh_logins == 0


def test_faulty_ssh_config(host, config):
    for number, text in enumerate(
        ["ProxyJump 127.0.0.1", "ProxyJump a:b", "ConnectTimeout soon", "nonsense"]
    ):
        assert attempt(host.ssh_data | config(text, f"config{number}")) == "ssh-config", text
    assert attempt(host.ssh_data | config("ProxyCommand false", "exits")) == "unreachable"


def test_names_stay_out_of_a_proxy_commands_shell(tmp_path, host, config):
    data = host.ssh_data | config("ProxyCommand true %r") | {"ssh_user": f"$(touch {tmp_path}/ran)"}
    assert attempt(data) == "ssh-config"
    assert not (tmp_path / "ran").exists()


def test_identity_agent_and_locked_identity_file(tmp_path, host, config):
    keyless = without(host.ssh_data, "ssh_key")
    with agent_with(host.key_file) as agent:
        assert attempt(keyless | config(f"IdentityAgent {agent}", "a") | {"ssh_allow_agent": True}) == "node"
    identity = keyless | config(f"IdentityFile {locked_copy(host, tmp_path / 'locked')}")
    assert attempt(identity | {"ssh_key_password": SECRET}) == "node"
    assert attempt(identity) == "authentication"


def test_an_agent_with_too_many_wrong_keys(tmp_path, host, config):
    keys = [tmp_path / f"wrong{number}" for number in range(8)]
    for key in keys:
        keygen("-t", "ed25519", "-N", "", "-f", key)
    with agent_with(*keys) as agent:
        data = without(host.ssh_data, "ssh_key") | config(f"IdentityAgent {agent}")
        assert attempt(data | {"ssh_allow_agent": True}) == "authentication"


def test_refusals_neither_prompt_nor_show_secrets(tmp_path, host, config):
    deploy = """
        from pyinfra import host
        from tensorsmith.link import Link, LinkError

        try:
            Link(host).run("true")
        except LinkError as error:
            print(host.name, error.problems[0].id, error.retryable, repr(str(error)))
    """
    host.set_password(SECRET)
    locked = host.ssh_data | {"ssh_key": locked_copy(host, tmp_path / "locked")}
    keyless = without(host.ssh_data, "ssh_key")
    hosts = {
        "wrong-password": keyless | {"ssh_password": "hunter2"},
        "wrong-passphrase": locked | {"ssh_key_password": "hunter2"},
        "no-passphrase": locked,
        "no-credentials": keyless,
        "no-key-file": host.ssh_data | {"ssh_key": "absent"},
        "wrong-user": host.ssh_data | {"ssh_user": "nobody"},
        "ask": host.ssh_data | config("StrictHostKeyChecking ask") | {"ssh_known_hosts_file": "empty"},
    }
    result = run_pyinfra(tmp_path, hosts, deploy, "--dry", "--debug")
    lines = {line.split()[0]: line for line in result.stdout.splitlines()}
    assert lines.keys() == hosts.keys(), result.stderr
    assert "host-key-unknown False" in lines.pop("ask")
    assert all("authentication False" in line for line in lines.values()), lines
    assert "ssh_key_password" in lines["no-passphrase"]
    assert "absent" in lines["no-key-file"]
    for unwanted in ("hunter2", "Traceback", "Enter pass", "(yes/no)"):
        assert unwanted not in result.stdout + result.stderr


@pytest.mark.parametrize(
    ("in_config", "in_data", "outcome"),
    [
        ("yes", None, "host-key-unknown"),
        ("accept-new", None, "node"),
        ("no", None, "node"),
        (None, None, "host-key-unknown"),
        ("yes", "accept-new", "node"),
        ("no", "yes", "host-key-unknown"),
    ],
)
def test_host_key_policy(host, config, in_config, in_data, outcome):
    data = host.ssh_data | config(f"StrictHostKeyChecking {in_config}" if in_config else "")
    if in_data:
        data["ssh_strict_host_key_checking"] = in_data
    assert attempt(data) == "node"
    line = host.known_hosts_file.read_text()

    host.known_hosts_file.write_text("# a comment\n")
    assert attempt(data) == outcome
    assert (line in host.known_hosts_file.read_text().splitlines(keepends=True)) == (outcome == "node")

    logins = host.ssh_logins
    host.change_host_key()
    assert attempt(data) == ("host-key-changed" if outcome == "node" else outcome)
    assert host.ssh_logins == logins


def test_the_remedy_for_a_changed_key_works(host):
    host.change_host_key()
    with pytest.raises(LinkError) as caught:
        Link(pyinfra_host("node", **host.ssh_data)).run("true")
    subprocess.run(shlex.split(caught.value.problems[0].remedy.partition("one: ")[2]), check=True)
    assert attempt(host.ssh_data | {"ssh_strict_host_key_checking": "accept-new"}) == "node"


def test_forms_of_known_hosts(host):
    data, file = host.ssh_data | {"ssh_strict_host_key_checking": "yes"}, host.known_hosts_file
    name, key = file.read_text().split(maxsplit=1)
    odd_lines = f"@cert-authority * {key}broken line !!!\n|1|x|y {key}|1| {key}"
    for text, outcome in [
        (f"{odd_lines}other,{name} {key}", "node"),
        (f"[127.0.0.?]:* {key}", "node"),
        (f"[127.0.0.?]:*,!{name} {key}", "host-key-unknown"),
        (f"#other,{name} {key}{odd_lines}", "host-key-unknown"),
        (f"{name} {key}@revoked * {key}", "host-key-revoked"),
    ]:
        file.write_text(text)
        assert attempt(data) == outcome, text
    file.write_text(f"{name} {key}")
    keygen("-H", "-f", file)
    assert attempt(data) == "node"


def test_a_host_known_by_its_second_key(tmp_path):
    with Host("node", tmp_path, sshd_options=["HostKey /etc/ssh/rsa_key"]) as host:
        host.run("ssh-keygen -q -t rsa -b 2048 -N '' -f /etc/ssh/rsa_key", root=True)
        host.known_hosts_file.write_text(
            f"[127.0.0.1]:{host.port} {host.path('/etc/ssh/rsa_key.pub').read_text()}"
        )
        assert attempt(host.ssh_data) == "node"


def test_old_and_incompatible_servers(tmp_path):
    with Host("node", tmp_path, sshd_options=["Ciphers aes128-ctr"]) as host:
        assert attempt(host.ssh_data) == "node"
        disabled = {"disabled_algorithms": {"ciphers": ["aes128-ctr"]}}
        assert attempt(host.ssh_data | {"ssh_paramiko_connect_kwargs": disabled}) == "ssh-incompatible"


def test_a_passphrase_is_asked_once_at_a_terminal(tmp_path, host):
    data = host.ssh_data | {"ssh_key": locked_copy(host, tmp_path / "locked")}
    program = f"""if True:
        from tensorsmith.link import Link
        from tests.support.hosts.controller import pyinfra_host

        link = Link(pyinfra_host("node", **{data!r}))
        for _ in range(2):
            print(link.run("hostname").output.decode(), end="")
            link.close()
    """
    keyboard, terminal = os.openpty()
    with subprocess.Popen(
        [sys.executable, "-c", program],
        cwd=REPOSITORY,
        stdin=terminal,
        stdout=subprocess.PIPE,
        stderr=terminal,
        start_new_session=True,
    ) as process:
        os.close(terminal)
        with open(keyboard, "r+b", buffering=0) as screen:
            assert b"Enter passphrase" in screen.read(1000)
            screen.write(f"{SECRET}\n".encode())
            assert process.communicate(timeout=60)[0] == b"node\nnode\n"


def test_hosts_that_are_down_hold_up_nobody(tmp_path, host):
    deploy = """
        from pyinfra import host
        from tensorsmith.link import Link, LinkError
        from tensorsmith.ssh import destination

        destination.SILENCE_TIMEOUT = 3
        try:
            print(host.name, Link(host).run("true").status)
        except LinkError as error:
            print(host.name, error.problems[0].id, error.retryable)
    """
    with socket.create_server(("127.0.0.1", 0)) as mute, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        hosts = {
            "mute": host.ssh_data | {"ssh_port": mute.getsockname()[1]},
            "closed": host.ssh_data | {"ssh_port": closed.getsockname()[1]},
            "node": host.ssh_data,
        }
        idle = run_pyinfra(tmp_path, hosts, "", "--dry")
        assert (idle.returncode, host.ssh_logins) == (0, 0), idle.stderr
        assert "Connected" not in idle.stderr

        result = run_pyinfra(tmp_path, hosts, deploy, "--dry")
    *early, last = result.stdout.splitlines()
    assert (sorted(early), last) == (["closed unreachable True", "node 0"], "mute unreachable True")
    assert "Traceback" not in result.stderr, result.stderr


@pytest.mark.parametrize(
    ("option", "login"),
    [
        ("--dry", {}),
        ("-y", {}),
        ("-y", {"ssh_file_transfer_protocol": "scp"}),
        ("-y", {"ssh_key": "absent", "ssh_password": SECRET}),
    ],
    ids=["dry", "sftp", "scp", "password"],
)
def test_stock_operations_connect_by_themselves(tmp_path, host, option, login):
    deploy = """
        from io import StringIO
        from pyinfra.operations import files, python, server
        from pyinfra import host
        from tensorsmith.link import Link

        files.put(src=StringIO("one"), dest="/home/dev/first")
        python.call(function=lambda: Link(host).close())
        files.put(src=StringIO("two" * 2_000_000), dest="/home/dev/second")
        server.shell("cat >>first", _stdin="typed")
        server.shell("test -t 1", _get_pty=True)
        files.get(src="/home/dev/first", dest="fetched", force=True)
    """
    host.set_password(SECRET)
    with Host("down", tmp_path) as down:
        down.power_off()
        hosts = {"@tensorsmith/down": down.ssh_data, "@tensorsmith/node": host.ssh_data | login}
        result = run_pyinfra(tmp_path, hosts, deploy, option, take_over=False)
    assert "Cannot connect to down" in result.stderr
    assert "Traceback" not in result.stderr and "continue?" not in result.stderr, result.stderr
    assert result.returncode == 1
    assert host.ssh_commands
    if option == "-y":
        assert (tmp_path / "fetched").read_text() == "onetyped\n"
        assert host.path("second").read_text() == "two" * 2_000_000
    else:
        assert not host.path("first").exists()

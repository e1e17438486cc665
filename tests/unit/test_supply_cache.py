"""The cache, apart from downloads."""

import os

import pytest

from tensorsmith.errors import TensorsmithError
from tensorsmith.settings.model import Mirrors
from tensorsmith.supply import disk
from tensorsmith.supply.cache import Cache
from tensorsmith.supply.file import File
from tests.support.supply_servers import sha256

NONE = Mirrors()


@pytest.fixture
def cache(tmp_path):
    return Cache(tmp_path / "cache")


def problem_id(call, *arguments):
    with pytest.raises(TensorsmithError) as raised:
        call(*arguments)
    return raised.value.problems[0].id


def settle(path):
    while not disk.is_settled(path.stat()):
        disk.let_others_run()


def test_the_variable_moves_it_and_nothing_is_made_early(tmp_path, monkeypatch):
    monkeypatch.setenv("TENSORSMITH_CACHE", str(tmp_path / "elsewhere"))
    assert Cache().root == tmp_path / "elsewhere"
    assert not list(tmp_path.iterdir())


def test_a_local_file_is_hashed_again_only_when_it_changes(cache, tmp_path, monkeypatch):
    path = tmp_path / "nnae.run"
    path.write_bytes(b"one")
    settle(path)
    file = cache.local(path, sha256(b"one").upper())
    assert cache.fetch(file, NONE) == path
    with monkeypatch.context() as patch:
        patch.delattr(disk, "sha256_of")
        later = Cache(cache.root)
        assert later.local(path) == later.local(path) == file

    before = path.stat()
    path.write_bytes(b"two")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert later.local(path).sha256 == Cache(cache.root).local(path).sha256 == sha256(b"two")
    assert problem_id(cache.fetch, file, NONE) == "file-changed"


def test_unusable_local_files(cache, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "loop").symlink_to("loop")
    (tmp_path / "file").touch()
    assert problem_id(cache.local, tmp_path / "absent") == "file-missing"
    assert problem_id(cache.local, tmp_path / "file", "0" * 64) == "file-wrong-hash"
    for name in (".", "pipe", "loop"):
        assert problem_id(cache.local, tmp_path / name) == "file-unreadable"


def test_damage_is_noticed_and_adding_repairs_it(cache):
    file = cache.add("script.sh", b"true")
    settle(file.path)
    cache.fetch(file, NONE).write_bytes(b"fake")
    assert problem_id(cache.fetch, file, NONE) == "file-damaged"
    assert cache.fetch(cache.add("script.sh", b"true"), NONE).read_bytes() == b"true"


def test_only_whole_and_right_content_is_received(cache):
    file = File("bazel", sha256(b"whole"))

    def send(data, error=None):
        with cache.receive(file) as stream:
            stream.write(data)
            assert not cache.has(file)
            if error:
                raise error

    assert problem_id(send, b"who") == "file-wrong-hash"
    with pytest.raises(ConnectionResetError):
        send(b"whole", ConnectionResetError())
    assert not list((cache.root / "files").iterdir())
    send(b"whole")
    assert cache.has(file)
    assert cache.fetch(file, NONE).read_bytes() == b"whole"


def test_nothing_names_a_path_outside(cache, tmp_path):
    for name in ("../../out", str(tmp_path / "out"), ""):
        assert cache.fetch(cache.add(name, b"x"), NONE).resolve().is_relative_to(cache.root)
        cache.remember(name, 1)
    assert problem_id(cache.fetch, File("x", "../../out"), NONE) == "file-wrong-hash"
    assert list(tmp_path.iterdir()) == [cache.root]


def test_memos_outlive_the_process_and_damage(cache):
    assert cache.recall("key") is None
    assert cache.memo("key", lambda: None) is None
    assert Cache(cache.root).memo("key", lambda: "computed again") is None
    [stored] = (cache.root / "memo").iterdir()
    stored.write_text("{")
    assert cache.memo("key", lambda: {"a": (1,)}) == cache.recall("key") == {"a": [1]}


def test_a_cache_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    cache = Cache(tmp_path / "file")
    assert problem_id(cache.add, "x", b"x") == "cache-unusable"
    assert problem_id(cache.memo, "x", list) == "cache-unusable"
    assert problem_id(cache.fetch, File("x", sha256(b"x")), NONE) == "cache-unusable"

import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from model.core.errors import Refused
from model.files.disk import MAX_BYTES, read_bytes, write_atomically

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old.gwlevel").write_bytes(b"old")
    return tmp_path / "old.gwlevel"


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_full_disk_keeps_the_old_file_and_leaves_no_litter(old, monkeypatch, step):
    def fail(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, step, fail)
    with pytest.raises(Refused, match=r"old\.gwlevel: No space left"):
        write_atomically(old, b"new")
    assert old.read_bytes() == b"old"
    assert [*old.parent.iterdir()] == [old]


def test_a_crash_in_mid_save_keeps_the_old_file(old):
    script = (
        "import os, sys, pathlib; from model.files.disk import write_atomically;"
        "os.fsync = lambda _: os._exit(9); write_atomically(pathlib.Path(sys.argv[1]), b'new')"
    )
    assert subprocess.call([sys.executable, "-c", script, old]) == 9
    assert old.read_bytes() == b"old"


@posix_only
def test_saves_at_once_never_mix(old):
    contents = [bytes([n]) * 200_000 for n in range(12)]

    def save_and_read(content):
        write_atomically(old, content)
        return old.read_bytes()

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(save_and_read, contents)) <= set(contents)


@posix_only
def test_a_link_and_the_mode_are_kept(old, tmp_path):
    link = tmp_path / "link.gwlevel"
    link.symlink_to(old)
    old.chmod(0o640)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (old.read_bytes(), old.stat().st_mode & 0o777) == (b"new", 0o640)


def test_refusals_name_the_file_and_the_cause(tmp_path):
    with pytest.raises(Refused, match=r"x\.gwlevel: its folder does not exist"):
        write_atomically(tmp_path / "gone" / "x.gwlevel", b"")
    with pytest.raises(Refused, match="it is a folder"):
        write_atomically(tmp_path, b"")
    with pytest.raises(Refused, match="it is a folder"):
        read_bytes(tmp_path)
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(MAX_BYTES + 1)
    with pytest.raises(Refused, match="huge: it is larger than the limit of 32 MB"):
        read_bytes(tmp_path / "huge")

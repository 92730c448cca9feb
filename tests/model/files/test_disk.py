import errno
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from model.core.errors import Refused
from model.files import disk
from model.files.disk import MAX_BYTES, read_bytes, remove_file, write_atomically
from tests.support.systems import is_private, needs_links, not_on_windows, only_on_windows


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


def test_saves_at_once_never_mix(old):
    contents = [bytes([n]) * 200_000 for n in range(12)]

    def save_and_read(content):
        write_atomically(old, content)
        return read_bytes(old)

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(save_and_read, contents)) <= set(contents)


@needs_links
@not_on_windows("file modes")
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


def test_a_private_file_is_its_users_alone(old, tmp_path):
    write_atomically(old, b"secret", private=True)
    write_atomically(tmp_path / "shared", b"level")
    assert is_private(old) and read_bytes(old) == b"secret"
    assert not is_private(tmp_path / "shared")


@pytest.mark.parametrize("refusals", [2, 3])
def test_a_rename_that_is_denied_is_tried_again_for_a_while(old, monkeypatch, refusals):
    real_replace, tries = os.replace, []

    def replace(*paths):
        tries.append(paths)
        if len(tries) <= refusals:
            raise PermissionError(errno.EACCES, "Access is denied")
        real_replace(*paths)

    monkeypatch.setattr(disk, "RETRY_SECONDS", (0, 0))
    monkeypatch.setattr(os, "replace", replace)
    if refusals == 2:
        write_atomically(old, b"new")
    else:
        with pytest.raises(Refused, match=r"old\.gwlevel: another program has it open"):
            write_atomically(old, b"new")
    assert old.read_bytes() == (b"new" if refusals == 2 else b"old")
    assert len(tries) == 3 and [*old.parent.iterdir()] == [old]


@only_on_windows
@pytest.mark.parametrize("change", [lambda path: write_atomically(path, b"new"), remove_file])
def test_a_file_that_another_program_holds_is_waited_for(old, monkeypatch, change):
    with old.open("rb") as held:
        with monkeypatch.context() as patch, pytest.raises(Refused, match="has it open"):
            patch.setattr(disk, "RETRY_SECONDS", (0,))
            change(old)
        threading.Timer(0.1, held.close).start()
        change(old)
    assert [path.read_bytes() for path in old.parent.iterdir()] in ([b"new"], [])

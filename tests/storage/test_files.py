import os

import pytest

from tabletop.storage.connection import StorageError
from tabletop.storage.files import write_safely


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path):
    def chunks():
        yield b"new"
        raise KeyboardInterrupt

    path = tmp_path / "file"
    path.write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt):
        write_safely(path, chunks())
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == b"old"


def test_only_an_ordinary_file_is_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(StorageError, match="not an ordinary file"):
        write_safely(tmp_path / "pipe", [b""])
    assert (tmp_path / "pipe").is_fifo()

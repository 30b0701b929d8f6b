import errno
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from wordbits.datasets import DataError
from wordbits.datasets.cache import Download
from wordbits.support.saving import atomically

# From `git hash-object` and `sha256sum`, for "hello" and a newline.
BLOB = "blob:ce013625030ba8dba906f756967f9e9ca394464a"
SHA256 = "sha256:5891b5b522d5df086d0ff0b110fbd9d21bb4fc7163af34d08286a2e846f6be03"


@pytest.fixture
def download(server, data_folder):
    (server.folder / "good").write_bytes(b"hello\n")
    (server.folder / "bad").write_bytes(b"hell")

    def make(*names, checksum=BLOB):
        return Download("toy/hello.txt", checksum, tuple(f"{server.url}/{n}" for n in names))

    return make


@pytest.mark.parametrize("checksum", [BLOB, SHA256])
def test_a_file_is_downloaded_once_with_a_progress_bar(
    download, server, data_folder, capsys, checksum
):
    for _ in range(2):
        assert download("good", checksum=checksum).fetch() == data_folder / "toy/hello.txt"
    assert server.asked == ["/good"]
    assert (data_folder / "toy/hello.txt").stat().st_mode & 0o044 == 0o044  # a class can read it
    assert "100%" in capsys.readouterr().err


def test_missing_and_damaged_mirrors_are_passed_over(download):
    assert download("missing", "bad", "good").fetch().read_bytes() == b"hello\n"


def assert_helpful(error, address, data_folder):
    for needed in [address, str(data_folder / "toy"), "practice mode"]:
        assert needed in str(error.value)


def test_a_damaged_download_is_not_kept(download, server, data_folder):
    with pytest.raises(DataError, match="damaged") as error:
        download("bad").fetch()
    assert_helpful(error, f"{server.url}/bad", data_folder)
    assert [path for path in (data_folder / "toy").iterdir() if path.suffix != ".lock"] == []


def test_no_network(data_folder):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{unanswered.getsockname()[1]}/hello.txt"
        with pytest.raises(DataError, match="Could not download") as error:
            Download("toy/hello.txt", BLOB, (address,)).fetch()
    assert_helpful(error, address, data_folder)
    shown = error.value._render_traceback_()  # all that a notebook shows
    assert len(shown) == 5 and "Is this computer on the internet?" in shown[2]


def test_a_damaged_copy_is_reported_and_left_alone(download, server, data_folder):
    path = download("good").fetch()
    path.write_text("my edits")
    with pytest.raises(DataError, match="damaged") as error:
        download("good").fetch()
    assert_helpful(error, f"{server.url}/good", data_folder)
    assert path.read_text() == "my edits"


@pytest.mark.parametrize("refusal", [errno.EACCES, errno.EROFS])
@pytest.mark.parametrize("existing", ["", "toy"])
def test_a_read_only_folder_sends_new_files_to_the_personal_cache(
    download, data_folder, tmp_path, monkeypatch, refusal, existing
):
    (data_folder / existing).mkdir(parents=True)
    mkdir = Path.mkdir

    # As on Windows, only trying tells. Permission bits would not bind root.
    def refuse(path, *args, **kwargs):
        if path.is_relative_to(data_folder) and not path.exists():
            raise OSError(refusal, "refused")
        mkdir(path, *args, **kwargs)

    monkeypatch.setattr(Path, "mkdir", refuse)
    assert download("good").fetch() == tmp_path / "personal/toy/hello.txt"


def test_a_draft_is_as_open_as_the_folder_that_it_is_for(tmp_path):
    (tmp_path / "plain").mkdir()
    with atomically(tmp_path / "sample.csv") as draft:
        draft.write_text("text")
        assert draft.parent.stat().st_mode == (tmp_path / "plain").stat().st_mode
    assert sorted(path.name for path in tmp_path.iterdir()) == ["plain", "sample.csv"]


def test_a_class_shares_one_download(download, server):
    with ThreadPoolExecutor(8) as pool:
        contents = set(pool.map(lambda _: download("good").fetch().read_bytes(), range(8)))
    assert contents == {b"hello\n"}
    assert server.asked == ["/good"]

"""Find a corpus file in the data folder, or download it there."""

import errno
import hashlib
import os
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import pooch
import requests
from filelock import FileLock
from pooch.hashes import ALGORITHMS_AVAILABLE, hash_matches

from wordbits.support.advice import AdviceError, how_to_practise
from wordbits.support.saving import draft_folder

TIMEOUT_SECONDS = 20


class DataError(AdviceError):
    """A corpus is out of reach or damaged. The message says what to do."""


def personal_folder() -> Path:
    return Path(pooch.os_cache("wordbits"))


def data_folder() -> Path:
    """The folder named by `WORDBITS_DATA`, or else the user's own cache."""
    return Path(os.environ.get("WORDBITS_DATA") or personal_folder()).expanduser()


def find(name: str) -> Path | None:
    """The file of this name in the data folder, or else in the user's own cache."""
    paths = (folder / name for folder in (data_folder(), personal_folder()))
    return next((path for path in paths if path.is_file()), None)


def place_for(name: str) -> Path:
    """Where to write a new file. A class's shared folder may be read-only."""
    path = data_folder() / name
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft_folder(path.parent):  # on Windows, os.access calls every folder writable
            return path
    except OSError as error:
        if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS):
            raise
    path = personal_folder() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def find_or_create(name: str, create: Callable[[Path], None]) -> Path:
    """The file of this name, created first if need be. One of a class creates; the others wait."""
    if path := find(name):
        return path
    path = place_for(name)
    with FileLock(path.with_name(f".{path.name}.lock"), mode=0o666):
        if not path.exists():
            create(path)
    return path


class GitBlob(BytesIO):
    """Git's id of a file, in the form of a hash that pooch can check."""

    update = BytesIO.write

    def hexdigest(self) -> str:
        return hashlib.sha1(b"blob %d\0" % self.tell() + self.getvalue()).hexdigest()


ALGORITHMS_AVAILABLE["blob"] = GitBlob


def reason_for(error: OSError) -> str:
    if isinstance(error, requests.ConnectionError | requests.Timeout):
        return "No answer. Is this computer on the internet?"
    return str(error)


def on_github(repository: str, commit: str, path: str) -> str:
    return f"https://raw.githubusercontent.com/{repository}/{commit}/{path}"


@dataclass(frozen=True)
class Download:
    """A published file: its name in the data folder, its checksum, and its mirrors.

    The checksum is "sha256:..." or, where only git's id of the file is published, "blob:...".
    """

    name: str
    checksum: str
    addresses: tuple[str, ...]

    def fetch(self) -> Path:
        """The path of an intact copy, downloaded if there is none yet."""
        path = find_or_create(self.name, self.download)
        if not hash_matches(str(path), self.checksum):
            raise self.error(f"{path} is damaged: its checksum is wrong. Move it away and retry.")
        return path

    def download(self, path: Path) -> None:
        downloader = pooch.HTTPDownloader(progressbar=True, timeout=TIMEOUT_SECONDS)
        failures = []
        for address in self.addresses:
            try:
                pooch.retrieve(
                    address, self.checksum, path.name, path.parent, downloader=downloader
                )
                path.chmod(0o644)  # pooch's file is private, but a class may share the folder
                return
            except OSError as error:  # which includes every error of the requests library
                failures.append(f"\n  {address}\n    {reason_for(error)}")
            except ValueError:
                failures.append(f"\n  {address}\n    It arrived damaged: its checksum is wrong.")
        raise self.error(f"Could not download {self.name}:{''.join(failures)}")

    def error(self, problem: str) -> DataError:
        path = data_folder() / self.name
        return DataError(
            f"{problem}\nYou can download {self.addresses[0]} on any computer and put it in the "
            f"folder {path.parent}, named {path.name}.\n{how_to_practise()}"
        )

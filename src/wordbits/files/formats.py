"""Tell what kind of file this is, and open it as sheets of cells."""

import bz2
import gzip
import lzma
import re
import tarfile
import zlib
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from wordbits.files import limits
from wordbits.files.decoding import as_utf8
from wordbits.files.delimited import read_delimited
from wordbits.files.folders import SYSTEM_FILES, class_folders, read_folders, sizes_in
from wordbits.files.messages import SAVE_AS, some
from wordbits.files.records import read_json, read_parquet
from wordbits.files.sheet import Sheet
from wordbits.files.workbooks import read_workbook, read_xlsx

# Names mislead: many a ".xls" export is text. The first bytes do not.
ZIP, PARQUET, OLD_OFFICE = b"PK\x03\x04", b"PAR1", b"\xd0\xcf\x11\xe0"
TAR = re.compile(rb"(?s).{257}ustar[\0 ]")
COMPRESSED: dict[bytes, Callable[[BytesIO], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
NOT_READ = {
    "fastText training data": rb"__label__\S+ ",
    "a Weka ARFF file": rb"(?i)(?:\s|%.*\n)*+@relation\s",
    "a web page or XML": rb"(?i)\s*<(?:\?xml|!doctype|html|table)\b",
    "a PDF file": rb"%PDF-",
    "an RTF document": rb"\{\\rtf",
    "an SPSS file": rb"\$FL[23]",
    "a Stata file": rb"<stata_dta>",
    "an R data file": rb"RD[AX]\d\n|X\n\0\0\0",
    "an SQLite database": rb"SQLite format",
    "an Arrow or Feather file": rb"ARROW1|\xff\xff\xff\xff",
    "a Python pickle": rb"\x80[\x02-\x05]",
    "a 7z, RAR or Zstandard archive": rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd",
}
DAMAGED = (BadZipFile, tarfile.TarError, lzma.LZMAError, zlib.error, OSError, EOFError)
# JSON under a comment or a code fence is not valid, but its error should speak of JSON.
JSON_START = re.compile(rb'\s*+(?:(?:#|//|```).*\n\s*)*+(?:\[?\s*\{\s*"|\[\s*\[\s*["\d])')
TABLE_FILE = re.compile(r"(?i)\.(?:[ct]sv|json|jsonl|ndjson|parquet|xls[xmb]?|ods)$")
ABOUT_FILE = re.compile(r"(?i)(?:^|/)(?:read.?me|licen[cs]e|citation|copying)[^/]*$")


def open_path(path: Path, encoding: str | None = None) -> list[Sheet]:
    """The sheets of a file or folder. A workbook or an archive may have several."""
    if path.is_dir():
        return [read_folders(sizes_in(path), lambda name: (path / name).read_bytes(), encoding)]
    if not path.is_file():
        raise FileNotFoundError(f"There is no file or folder at {path.absolute()}.")
    limits.require_size(path.stat().st_size)
    return open_bytes(path.read_bytes(), encoding)


def open_bytes(data: bytes, encoding: str | None = None, inside: bool = False) -> list[Sheet]:
    """The sheets of a file's contents, leaving out empty ones. It may be `inside` an archive."""
    try:
        for start, unpack in COMPRESSED.items():
            if re.match(start, data):
                data = unpack(BytesIO(data)).read(limits.MAX_BYTES + 1)
        limits.require_size(len(data))
        if data.startswith(ZIP):
            sheets = read_zip(data, encoding, inside)
        elif TAR.match(data):
            sheets = read_tar(data, encoding, inside)
        else:
            sheets = read_table(data, encoding)
    except (*DAMAGED, NotImplementedError) as error:
        raise ValueError(f"The file is damaged, or packed in an unusual way: {error}.") from None
    if not (sheets := [sheet for sheet in sheets if any(sheet.top.values())]):
        raise ValueError("The file is empty.")
    return sheets


def read_table(data: bytes, encoding: str | None) -> list[Sheet]:
    if data.startswith(OLD_OFFICE):
        return read_workbook(data)
    if data.startswith(PARQUET):
        return [read_parquet(data)]
    for name, start in NOT_READ.items():
        if re.match(start, data[:10_000].removeprefix(b"\xef\xbb\xbf")):
            raise ValueError(f"This is {name}, which read_corpus does not read. {SAVE_AS}")
    text, notes = as_utf8(data, encoding)
    sheet = read_json(text.decode()) if JSON_START.match(text) else read_delimited(text)
    sheet.notes += notes
    return [sheet]


def read_zip(data: bytes, encoding: str | None, inside: bool) -> list[Sheet]:
    try:
        archive = ZipFile(BytesIO(data), metadata_encoding="utf-8")  # a Mac does not say so
    except UnicodeDecodeError:
        archive = ZipFile(BytesIO(data))
    members = [member for member in archive.infolist() if not member.is_dir()]
    limits.require_size(sum(member.file_size for member in members))
    if any(member.flag_bits & 1 for member in members):
        raise ValueError("The zip file has a password. Unpack it first.")
    sizes = {member.filename: member.file_size for member in members}
    if "xl/workbook.xml" in sizes:
        return read_xlsx(data, archive)
    if {"[Content_Types].xml", "content.xml", "Index/Document.iwa"} & sizes.keys():
        return read_workbook(data)
    return read_members(sizes, archive.read, encoding, inside)


def read_tar(data: bytes, encoding: str | None, inside: bool) -> list[Sheet]:
    with tarfile.open(fileobj=BytesIO(data)) as archive:
        members = {m.name.removeprefix("./"): m for m in archive if m.isfile() and not m.issparse()}
    sizes = {name: member.size for name, member in members.items()}

    def read(name: str) -> bytes:
        return data[members[name].offset_data : members[name].offset_data + sizes[name]]

    return read_members(sizes, read, encoding, inside)


def read_members(
    sizes: dict[str, int], read: Callable[[str], bytes], encoding: str | None, inside: bool
) -> list[Sheet]:
    """An archive holds class folders, or else tables, each of which is a sheet."""
    if inside:
        raise ValueError("This is an archive inside another. Unpack it first.")
    sizes = {name: size for name, size in sizes.items() if not SYSTEM_FILES.search(name)}
    files = [name for name in sizes if not ABOUT_FILE.search(name)]
    tables = files if len(files) == 1 else list(filter(TABLE_FILE.search, files))
    if not tables or len(class_folders(files)) > 1:
        return [read_folders(sizes, read, encoding)]
    limits.require_within(len(tables), limits.MAX_TABLES, "tables")
    sheets, others = [], [name for name in sizes if name not in tables]
    for name in tables:
        try:
            found = open_bytes(read(name), encoding, inside=True)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
        for sheet in found:
            sheet.name = f"{name}: {sheet.name}" if sheet.name else name
            sheet.notes += [f"Read {name}, and skipped {some(others)}."] * bool(others)
        sheets += found
        limits.require_shape(sum(len(sheet.places) for sheet in sheets), 1)
    return sheets

"""The records of a GTFS feed, from a zip or a folder."""

import csv
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from offhook.errors import OffhookError

MOST_UNPACKED_BYTES = 300_000_000
_READ = (
    *("agency.txt", "calendar.txt", "calendar_dates.txt", "fare_attributes.txt", "fare_rules.txt"),
    *("feed_info.txt", "frequencies.txt", "location_group_stops.txt", "routes.txt"),
    *("stop_times.txt", "stops.txt", "trips.txt"),
)

Record = dict[str, str]


class Files:
    def __init__(self, path: Path, files: Mapping[str, Path | zipfile.Path]) -> None:
        self._path, self._files = path, files
        # The line that was read last, which is the one to blame for an error.
        self.place = str(path)

    def records(self, name: str, optional: bool = False) -> Iterator[Record]:
        if name not in self._files:
            if optional:
                return
            raise OffhookError(f"{self._path}: there is no {name} in it")
        self.place = f"{self._path}: {name}"
        with self._files[name].open(encoding="utf-8-sig", newline="") as text:
            reader = csv.DictReader(text, restval="", skipinitialspace=True)
            for record in reader:
                self.place = f"{self._path}: {name}:{reader.line_num}"
                row = {column.strip(): cell.strip() for column, cell in record.items() if column}
                if any(row.values()):
                    yield row


def feed_files(path: Path) -> list[Path]:
    """The zip itself, or the files that a folder may hold."""
    is_zip = path.suffix.lower() == ".zip" and not path.is_dir()
    return [path] if is_zip else [path / name for name in _READ]


@contextmanager
def opened(path: Path) -> Iterator[Files]:
    """Whatever goes wrong while it is open is reported with its file and line."""
    files = Files(path, {})
    try:
        with ExitStack() as stack:
            files = Files(path, _in_folder(path) if path.is_dir() else _in_zip(path, stack))
            yield files
    except OSError as error:
        raise OffhookError(f"{path}: {error.strerror}") from error
    except (zipfile.BadZipFile, zlib.error) as error:
        raise OffhookError(f"{path}: not a whole zip file") from error
    except UnicodeDecodeError as error:
        raise OffhookError(f"{files.place}: not UTF-8 text; save it as UTF-8") from error
    except KeyError as error:
        raise OffhookError(f"{files.place}: {error} is missing") from error
    except (ValueError, ArithmeticError, csv.Error) as error:
        raise OffhookError(f"{files.place}: {error}") from error


def _in_folder(path: Path) -> dict[str, Path]:
    files = {file.name: file for file in feed_files(path) if file.exists()}
    _check_size(path, sum(file.stat().st_size for file in files.values()))
    return files


def _in_zip(path: Path, stack: ExitStack) -> dict[str, zipfile.Path]:
    archive = stack.enter_context(zipfile.ZipFile(path))
    _check_size(path, sum(entry.file_size for entry in archive.infolist()))
    # People zip the folder as often as its files.
    names = reversed(archive.namelist())
    return {name.rpartition("/")[2]: zipfile.Path(archive, name) for name in names}


def _check_size(path: Path, size_bytes: int) -> None:
    if size_bytes > MOST_UNPACKED_BYTES:
        limit = MOST_UNPACKED_BYTES // 10**6
        raise OffhookError(f"{path}: unpacks to more than the limit of {limit} MB")

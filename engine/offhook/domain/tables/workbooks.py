"""The worksheets of an Excel workbook, with each cell as text. `salon.xlsx#Staff` names one."""

import re
import warnings
from datetime import date, datetime, time, timedelta
from pathlib import Path
from zipfile import ZipFile

from offhook.domain.tables.text_files import check_size
from offhook.errors import OffhookError

Grid = list[list[str]]

_NAME = re.compile(r"(?is)(.*?\.xls[xm])(?:#(.*))?")
# In a number format: what it shows as it stands, what it does not show, and its figures.
_FORMAT_PART = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<coded>[^]-]*)[^]]*]|(?P<sign>[$€£₹¥ %])'
    r"|\[[^]]*]|[_*].|(?P<figures>[0#?][0#?,.]*|General)"
)
# Excel counts days from here, so an earlier date is only a time.
_FIRST_DATE = datetime(1900, 1, 3)


def is_workbook(path: Path) -> bool:
    return _NAME.fullmatch(path.name) is not None


def file_of(path: Path) -> Path:
    """Without the name of any worksheet."""
    return path.with_name(found[1]) if (found := _NAME.fullmatch(path.name)) else path


def read_worksheet(path: Path) -> Grid:
    file = file_of(path)
    sheets, wanted = worksheets(file), path.name[len(file.name) + 1 :]
    fitting = [name for name in sheets if wanted.casefold() in ("", name.casefold())]
    if sheets and len(fitting) != 1:
        names = " or ".join(f"`{file.name}#{name}`" for name in sheets)
        problem = f"has no worksheet `{wanted}`" if wanted else "has several worksheets"
        raise OffhookError(f"{file}: {problem}; name {names}")
    return sheets[fitting[0]] if sheets else []


def worksheets(path: Path) -> dict[str, Grid]:
    """Those that are neither hidden nor empty."""
    # Imported here, since it is slow to load and most lines have no workbook.
    import openpyxl

    sheets = {}
    try:
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            check_size(path, sum(part.file_size for part in ZipFile(file).infolist()))
            for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True):
                if sheet.sheet_state == "visible":
                    # Some programs state a wrong size.
                    sheet.reset_dimensions()
                    sheets[sheet.title] = [
                        [_text(cell.value, cell.number_format or "") for cell in row]
                        for row in sheet.iter_rows()
                    ]
    except OffhookError:
        raise
    except OSError as error:
        raise OffhookError(f"{path}: {error.strerror or error}") from error
    except Exception as error:
        # A damaged workbook fails in as many ways as it has parts.
        raise OffhookError(
            f"{path}: not readable as a workbook; save it as .xlsx, with no password"
        ) from error
    return {name: grid for name, grid in sheets.items() if any(map(any, grid))}


def _text(value: object, shown_as: str) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(value, shown_as)
        case timedelta():
            return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
        case datetime() if value < _FIRST_DATE:
            return _clock(value.time(), shown_as)
        case time():
            return _clock(value, shown_as)
        case datetime() if value.time() != time():
            return f"{value:%Y-%m-%d %H:%M}"
        case date():
            return f"{value:%Y-%m-%d}"
    return str(value)


def _clock(value: time, shown_as: str) -> str:
    """As it is shown, since a finish at `5:30` is in the afternoon and one at `05:30` is not."""
    hour, minute = divmod(round(60 * value.hour + value.minute + value.second / 60), 60)
    if "am/pm" in shown_as.casefold():
        return f"{hour % 12 or 12}:{minute:02} {'AM' if hour % 24 < 12 else 'PM'}"
    return f"{hour:0{2 if 'hh' in shown_as.casefold() else 1}}:{minute:02}"


def _number(value: float, shown_as: str) -> str:
    """With the sign or unit that only its format holds: `£18.00`, `45 mins`."""
    parts = [
        (part.lastgroup, part[part.lastgroup])
        for part in _FORMAT_PART.finditer(shown_as.partition(";")[0])
        if part.lastgroup
    ]
    at = next((at for at, (kind, _) in enumerate(parts) if kind == "figures"), None)
    if at is None or any(kind == "figures" for kind, _ in parts[at + 1 :]):
        return f"{value:.15g}"
    before, after = ("".join(text for _, text in side) for side in (parts[:at], parts[at + 1 :]))
    value *= 100 if "%" in after else 1
    whole, _, decimals = parts[at][1].partition(".")
    # A format that hides the pence does not change the price.
    figures = f"{value:.2f}" if decimals == "00" else f"{value:.15g}".zfill(whole.count("0"))
    return f"{before}{figures}{after}".strip()

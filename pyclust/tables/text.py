"""From a file to its text, or to the name of a format that we do not read."""

import os
import re
import sys
from pathlib import Path

from ..core.errors import InputError
from ..core.files import FilePath

STANDARD_INPUT = "-"

OTHER_FORMATS = {
    "an Excel xlsx workbook, or another zip archive": rb"\APK\x03\x04",
    "an Excel xls workbook": rb"\A\xd0\xcf\x11\xe0",
    "a Parquet file": rb"\APAR1\x15",
    "a gzip archive": rb"\A\x1f\x8b",
    "a PDF document": rb"\A%PDF-",
    "an ARFF file": rb"(?im)^(\xef\xbb\xbf)?[ \t]*@relation\s",
    "JSON": rb'\A(\xef\xbb\xbf)?\s*(\{\s*"|\[\s*[\[{])',
    "HTML or XML": rb"(?i)\A(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)",
}


def read_text(path: FilePath, encoding: str) -> str:
    """The whole file, or all of standard input, decoded."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"path must be the name of a file, not {path!r}")
    try:
        content = sys.stdin.buffer.read() if path == STANDARD_INPUT else Path(path).read_bytes()
    except (OSError, ValueError, AttributeError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
    for name, signature in OTHER_FORMATS.items():
        if re.search(signature, content[:100_000]):
            raise InputError(f"{path} is {name}, which pyclust does not read: save it as CSV")
    try:
        if "\0" not in (text := content.decode(encoding)):
            return text
        cause = "it holds a NUL character"
    except UnicodeError as error:
        cause = f"see byte {getattr(error, 'start', 0)}"
    except (LookupError, TypeError, ValueError):
        raise InputError(f"there is no text encoding named {encoding!r}") from None
    raise InputError(
        f"{path} is not text in the {encoding} encoding ({cause}): name its encoding with "
        "--encoding (encoding= in Python), such as gbk, cp1252 or utf-16"
    )

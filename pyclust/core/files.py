"""Writing files whole or not at all, so that a failure never leaves half of the results."""

import errno
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

FilePath = str | os.PathLike[str]


def write_whole(path: FilePath, content: bytes) -> None:
    """Write one file."""
    write_all({os.fspath(path): content})


def write_all(files: Mapping[str, bytes]) -> None:
    """Write a draft beside each target, and swap them in only when every one is finished."""
    drafts = {}
    with ExitStack() as cleanup:
        for path in filter(_is_replaceable, files):
            check_writable(path)
            draft = drafts[path] = Path(path).resolve().with_name(f".pyclust-{os.urandom(6).hex()}")
            with _naming(path):
                draft.touch()
                cleanup.callback(draft.unlink, missing_ok=True)
                if os.path.exists(path):
                    draft.chmod(os.stat(path).st_mode)
                draft.write_bytes(files[path])
        for path in [path for path in files if path not in drafts]:
            held = _descriptor(path)  # writing through it keeps the position that >> gave it
            with _naming(path), open(path if held is None else os.dup(held), "wb") as stream:
                stream.write(files[path])
        for path, draft in drafts.items():
            with _naming(path):
                draft.replace(Path(path).resolve())


def check_writable(path: str) -> None:
    """Refuse a read-only file. A swap needs only the folder's permission, so it would not."""
    with suppress(FileNotFoundError):
        if not (os.stat(path).st_mode & 0o222 and os.access(path, os.W_OK)):
            raise PermissionError(errno.EACCES, "The file is read-only", path)


def _is_replaceable(path: str) -> bool:
    """A pipe, a device or a file that the shell has opened for us cannot be swapped."""
    return not os.path.exists(path) or (os.path.isfile(path) and _descriptor(path) is None)


def _descriptor(path: str) -> int | None:
    """The open file descriptor that a name such as /dev/stdout or /dev/fd/3 stands for."""
    name = os.path.basename(path)
    for number in [int(name), 1, 2] if name.isdecimal() else [1, 2]:
        with suppress(OSError, OverflowError):
            if os.path.samestat(status := os.stat(path), os.fstat(number)) and status.st_ino:
                return number  # on Windows, every pipe and device has the inode 0
    return None


@contextmanager
def _naming(path: str) -> Iterator[None]:
    """An error names the file that was asked for, not its draft."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None

"""Write files so that none is ever seen half-written."""

import os
import shutil
from pathlib import Path


def write_atomically(path: str | os.PathLike[str], content: bytes) -> None:
    """Replace the file at `path` with all of `content`, or leave it as it was."""
    given = Path(path)
    if given.exists() and not given.is_file():
        given.write_bytes(content)  # a pipe or device must not be replaced by a file
        return
    target = given.resolve()
    draft = target.with_name(f".{os.urandom(8).hex()}.part")
    try:
        if target.exists():
            target.open("ab").close()  # a rename would get round the file's write protection
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(given)) from None
    finally:
        if draft.exists():
            draft.unlink()

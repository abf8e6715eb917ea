"""The errors and warnings that xgkit raises."""

import importlib
import sys
import warnings
from types import FrameType, ModuleType


class XGKitError(Exception):
    """The base of every error that xgkit raises on purpose."""


class InputError(XGKitError, ValueError):
    """An argument, table or file cannot be used. The message says where, why and what to do."""


class DownloadError(XGKitError, OSError):
    """A source could not be fetched, or did not answer with its data."""


class MissingExtraError(XGKitError, ImportError):
    """A feature needs an optional package that is not installed."""


class DataWarning(UserWarning):
    """The data can be used, but something in it deserves a look."""


def warn(message: str) -> None:
    """Issue a `DataWarning` that points at the first caller outside xgkit."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] == "xgkit":
        level, frame = level + 1, frame.f_back
    warnings.warn(message, DataWarning, stacklevel=level)


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional package, or say which extra provides it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"this needs {module.partition('.')[0]}, which comes with xgkit's '{extra}' extra: "
            f'run pip install ".[{extra}]" in the xgkit folder'
        ) from error

"""Expected points, forecasts and season odds from football's expected goals.

Each name loads its module on first use, so importing xgkit does no work.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from xgkit import limits as limits
    from xgkit._core import __version__ as __version__
    from xgkit.errors import DataWarning as DataWarning
    from xgkit.errors import DownloadError as DownloadError
    from xgkit.errors import InputError as InputError
    from xgkit.errors import MissingExtraError as MissingExtraError
    from xgkit.errors import XGKitError as XGKitError
    from xgkit.sources.demo.league import DemoData as DemoData
    from xgkit.sources.demo.league import demo_data as demo_data
    from xgkit.sources.reading import read_matches as read_matches
    from xgkit.sources.reading import read_shots as read_shots

_MODULES = ["limits"]
_EXPORTS = {
    "_core": ["__version__"],
    "errors": ["DataWarning", "DownloadError", "InputError", "MissingExtraError", "XGKitError"],
    "sources.demo.league": ["DemoData", "demo_data"],
    "sources.reading": ["read_matches", "read_shots"],
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}

if not TYPE_CHECKING:  # type checkers would take any misspelt name as valid
    __all__ = sorted(name for name in _HOMES if not name.startswith("_"))

    def __getattr__(name: str) -> object:
        if name in _MODULES:
            return importlib.import_module(f"xgkit.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module 'xgkit' has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(f"xgkit.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*_HOMES, *_MODULES]

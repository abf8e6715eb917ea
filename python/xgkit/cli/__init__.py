"""The ``xgkit`` command."""

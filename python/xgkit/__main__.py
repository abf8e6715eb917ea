"""``python -m xgkit`` is the ``xgkit`` command."""

from xgkit.cli.main import main

if __name__ == "__main__":
    main()

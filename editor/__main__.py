"""Runs the `gridwright` command, for `python -m editor`."""

import sys

from editor.cli.main import main

if __name__ == "__main__":
    sys.exit(main())

"""The entry script of the PyInstaller bundle."""

import multiprocessing
import sys

if __name__ == "__main__":
    multiprocessing.freeze_support()  # a worker of the lab is this same program
    from editor.cli.main import main

    sys.exit(main())

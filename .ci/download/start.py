"""The script that a download runs."""

import sys

from game.cli.desktop import main

if __name__ == "__main__":
    sys.exit(main())

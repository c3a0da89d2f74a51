# PyInstaller runs this with the Python of the system that the download is for. Its argument is a scratch folder.
import sys
from pathlib import Path

sys.path[:0] = [SPECPATH, str(Path(SPECPATH).parents[1])]

from recipe import build

build(Path(sys.argv[1]))

"""`python -m lessons` is the `lessons` command."""

import sys

from .launcher import main

if __name__ == "__main__":
    sys.exit(main())

import sys

from ime.cli import main

if __name__ == "__main__":
    sys.exit(main())

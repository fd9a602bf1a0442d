"""Takes the place of the process that plays the server's bots, so that a scenario can play them itself."""

import sys

if __name__ == "__main__":
    sys.stdin.read()

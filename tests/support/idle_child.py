"""Stands in for the house bots' process, so that a test can play their seats itself."""

import sys

if __name__ == "__main__":
    sys.stdin.read()

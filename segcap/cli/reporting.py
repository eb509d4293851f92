"""How a command tells of a fault."""

import sys

BAD_INPUT = 2
"""The exit status."""


def report(error: Exception | str) -> None:
    if isinstance(error, OSError) and error.filename:
        error = f"{error.filename}: {error.strerror}."
    print(f"segcap: {error}", file=sys.stderr)

"""Faults that the user can mend. Each message is one sentence that names the cause."""


class SegcapError(Exception):
    """Base of every fault that is reported without a traceback."""


class InputError(SegcapError, ValueError):
    """A file, message or setting that cannot be used."""


class SetupError(SegcapError):
    """A model, library or device that is missing or broken."""


def cause_of(error: Exception) -> str:
    """What was wrong with a file's content, from the error that taking it apart raised."""
    return f"{error} is missing" if isinstance(error, KeyError) else str(error).rstrip(".")

"""Faults that the user can mend. Each message is one sentence that names the cause."""


class SegcapError(Exception):
    """Base of every fault that is reported without a traceback."""


class InputError(SegcapError, ValueError):
    """A file, message or setting that cannot be used."""


class SetupError(SegcapError):
    """A model, library or device that is missing or broken."""

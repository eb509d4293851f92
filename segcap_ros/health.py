"""A node's rate, latency, drops and faults, for `/diagnostics` and for its log."""

import time
from typing import Any

from diagnostic_msgs.msg import DiagnosticStatus, KeyValue

WARN, ERROR = DiagnosticStatus.WARN, DiagnosticStatus.ERROR
_LOG_AGAIN_SECONDS = 5.0
PASSING_SECONDS = 3.0
"""How long a fault that belongs to one message stays in view."""


class Health:
    def __init__(self, name: str, logger: Any) -> None:
        self._name, self._logger = name, logger
        self._faults: dict[str, tuple[bytes, str, float]] = {}
        self._logged: dict[str, tuple[str, float]] = {}
        self._latencies: list[float] = []
        self._since = time.monotonic()
        self.dropped = 0

    def done(self, started: float) -> None:
        """Count one output, whose input arrived at `started` on the monotonic clock."""
        self._latencies.append(time.monotonic() - started)

    def report(
        self,
        subject: str,
        message: str,
        level: bytes = ERROR,
        seconds: float = float("inf"),
        *,
        logged: bool = True,
    ) -> None:
        """Set what is wrong with `subject`. An empty message clears it."""
        now = time.monotonic()
        if not message:
            if self._faults.pop(subject, None) and self._logged.pop(subject, None):
                self._logger.info(f"No longer a problem: {subject}.")
            return
        self._faults[subject] = level, message, now + seconds
        last, when = self._logged.get(subject, ("", -_LOG_AGAIN_SECONDS))
        if logged and message != last and now - when >= _LOG_AGAIN_SECONDS:
            self._logged[subject] = message, now
            # rclpy ties a severity to the line that logs.
            if level == ERROR:
                self._logger.error(message)
            else:
                self._logger.warning(message)

    def status(self) -> Any:
        now = time.monotonic()
        self._faults = {subject: fault for subject, fault in self._faults.items() if fault[2] > now}
        faults = sorted(self._faults.values(), reverse=True)
        latencies, self._latencies = self._latencies, []
        values = {
            "rate (Hz)": f"{len(latencies) / (now - self._since):.1f}",
            "latency (ms)": f"{1000 * sum(latencies) / max(len(latencies), 1):.1f}",
            "dropped": str(self.dropped),
        }
        self._since = now
        return DiagnosticStatus(
            level=faults[0][0] if faults else DiagnosticStatus.OK,
            name=self._name,
            message=" ".join(message for _, message, _ in faults) or "OK",
            hardware_id="segcap",
            values=[KeyValue(key=key, value=value) for key, value in values.items()],
        )

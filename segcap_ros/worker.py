"""A background thread for a node's slow job, whose results come back on the node's thread."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any


class Worker:
    """`niceness` lowers the thread's priority, and that of the threads that its networks start."""

    def __init__(self, node: Any, niceness: int = 0) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._running: tuple[Future[Any], Callable[[Future[Any]], None]] | None = None
        self._finished = node.create_guard_condition(node.guarded(self._hand_back, always=True))
        # A daemon, unlike a pool's threads, cannot hold up Ctrl-C.
        threading.Thread(target=self._work, args=(niceness,), daemon=True).start()

    @property
    def is_busy(self) -> bool:
        return self._running is not None

    def submit(self, job: Callable[[], Any], done: Callable[[Future[Any]], None]) -> None:
        assert not self.is_busy
        self._running = Future(), done
        self._jobs.put((job, self._running[0]))

    def _work(self, niceness: int) -> None:
        if niceness:  # a batch thread that wakes does not push a running one aside
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
        os.nice(niceness)  # on Linux this holds for the calling thread alone
        while True:
            job, future = self._jobs.get()
            try:
                future.set_result(job())
            except Exception as error:  # noqa: BLE001 - raised again in the node's thread
                future.set_exception(error)
            self._finished.trigger()

    def _hand_back(self) -> None:
        if self._running and self._running[0].done():
            (future, done), self._running = self._running, None
            done(future)

"""A background thread for a node's slow job, whose results come back on the node's thread."""

import os
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, TypeVar

from rclpy import task

_Result = TypeVar("_Result")


class Worker:
    """`niceness` lowers the thread's priority, and that of the threads that its networks start."""

    def __init__(self, node: Any, niceness: int = 0) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._pending: deque[tuple[Future[Any], Callable[[Future[Any]], None]]] = deque()
        self._finished = node.create_guard_condition(node.guarded(self._hand_back, always=True))
        # A daemon, unlike a pool's threads, cannot hold up Ctrl-C.
        threading.Thread(target=self._work, args=(niceness,), daemon=True).start()

    @property
    def is_busy(self) -> bool:
        return bool(self._pending)

    def submit(self, job: Callable[[], Any], done: Callable[[Future[Any]], None]) -> None:
        self._pending.append((Future(), done))
        self._jobs.put((job, self._pending[-1][0]))

    async def run(self, job: Callable[[], _Result]) -> _Result:
        """For a service's callback: the node goes on with other work until the job is done."""
        finished = task.Future()
        self.submit(job, finished.set_result)
        outcome: Future[_Result] = await finished
        return outcome.result()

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
        while self._pending and self._pending[0][0].done():
            future, done = self._pending.popleft()
            done(future)

"""What every node shares: lifecycle, parameters, QoS, diagnostics and surviving bad messages."""

import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, ClassVar, NoReturn, TypeVar

import rclpy
from diagnostic_msgs.msg import DiagnosticArray
from rcl_interfaces.msg import SetParametersResult
from rclpy.callback_groups import MutuallyExclusiveCallbackGroup
from rclpy.clock import Clock, ClockType
from rclpy.lifecycle import LifecycleNode, TransitionCallbackReturn
from rclpy.publisher import PublisherEventCallbacks
from rclpy.qos import DurabilityPolicy, QoSProfile
from rclpy.qos_overriding_options import QoSOverridingOptions

from segcap import messages
from segcap.errors import InputError, SegcapError
from segcap.settings import LISTENER_SETTINGS, Settings
from segcap_ros import convert, parameters
from segcap_ros.choices import Choices
from segcap_ros.graph import BAD_SETUP, NAMESPACE, network_summary
from segcap_ros.health import PASSING_SECONDS, WARN, Health
from segcap_ros.worker import Worker

QUEUE = 4  # rides out scheduling jitter; past it the oldest message is dropped
SILENCE_SECONDS = 3.0
_Model = TypeVar("_Model")


def qos(depth: int = QUEUE, *, latched: bool = False) -> Any:
    return QoSProfile(
        depth=depth,
        durability=DurabilityPolicy.TRANSIENT_LOCAL if latched else DurabilityPolicy.VOLATILE,
    )


class Finished(BaseException):
    """Raised in a callback to end the node with an exit status."""


class SegcapNode(LifecycleNode):  # type: ignore[misc]
    """A subclass creates its topics in `configure`. Its callbacks run only while it is active."""

    uses: ClassVar[tuple[str, ...]] = ()
    """The settings that it declares as parameters."""

    def __init__(self, name: str) -> None:
        super().__init__(name, namespace=NAMESPACE)
        self.settings = parameters.declare(self, (*self.uses, "autostart"))
        self.add_on_set_parameters_callback(self._change_settings)
        self.health = Health(self.get_fully_qualified_name(), self.get_logger())
        self.is_configured = self.is_active = False
        self._choices = Choices(self) if {*self.uses} & {*LISTENER_SETTINGS} else None
        self._undo: list[Callable[[], Any]] = []
        self._heard: dict[str, float] = {}
        # A steady clock keeps faults reported while simulated time is paused or absent.
        self._steady = Clock(clock_type=ClockType.STEADY_TIME)
        self._diagnostics = self.create_publisher(DiagnosticArray, "/diagnostics", 10)
        self.create_timer(1.0, self._diagnose, clock=self._steady)

    def configure(self) -> None:
        raise NotImplementedError

    def apply(self, settings: Settings) -> None:
        """Hand changed settings on to the node's stage."""

    def stop(self) -> None:
        """End whatever runs outside the node's callbacks."""

    def override(self, name: str) -> Any:
        """The value given for a parameter that is not declared, or None."""
        return parameters.given(self).get(name)

    def give_up(self, error: SegcapError) -> NoReturn:
        self.get_logger().fatal(str(error))
        raise Finished(BAD_SETUP)

    def load(
        self, worker: Worker, build: Callable[[], _Model], use: Callable[[_Model], None]
    ) -> None:
        """Build a model in the background. If that cannot be done, the node gives up."""

        def on_built(built: Future[_Model]) -> None:
            try:
                model = built.result()
            except SegcapError as error:
                self.give_up(error)
            self.health.report("models", "")
            use(model)

        self.health.report("models", "The models are loading.", WARN, logged=False)
        worker.submit(build, on_built)

    def on_configure(self, _state: Any) -> Any:
        try:
            self.configure()
        except SegcapError as error:
            self.give_up(error)
        except Exception:
            traceback.print_exc()  # rclpy would swallow it
            raise
        self.is_configured = True
        return TransitionCallbackReturn.SUCCESS

    def on_activate(self, _state: Any) -> Any:
        self.is_active, self._heard = True, dict.fromkeys(self._heard, time.monotonic())
        return TransitionCallbackReturn.SUCCESS

    def on_deactivate(self, _state: Any) -> Any:
        self.is_active = False
        return TransitionCallbackReturn.SUCCESS

    def on_cleanup(self, _state: Any) -> Any:
        if self.is_configured:
            self.stop()
        self.is_configured = self.is_active = False
        while self._undo:
            self._undo.pop()()
        return TransitionCallbackReturn.SUCCESS

    on_shutdown = on_cleanup

    def _change_settings(self, changes: list[Any]) -> Any:
        ours = {change.name: change.value for change in changes if change.name in self.uses}
        try:
            self.settings = self.settings.updated(ours)
        except InputError as error:
            return SetParametersResult(successful=False, reason=str(error))
        if self.is_configured:
            self.apply(self.settings)
        if self._choices:
            self._choices.share(ours)
        return SetParametersResult(successful=True)

    def guarded(self, callback: Callable[..., Any], *, always: bool = False) -> Callable[..., None]:
        """One bad message is reported and dropped, and the stream goes on."""

        def run(*arguments: Any) -> None:
            try:
                if self.is_active or always:
                    callback(*arguments)
            except SegcapError as error:
                self.health.dropped += 1
                self.health.report("input", str(error), seconds=PASSING_SECONDS)
            except Exception as error:  # anyone can publish anything on our topics
                if not rclpy.ok():
                    raise  # a signal cut it short
                self.health.dropped += 1
                place = traceback.extract_tb(error.__traceback__)[-1]
                self.health.report(
                    "handling",
                    f"A message could not be handled: {error!r} in {place.name}.",
                    seconds=PASSING_SECONDS,
                )

        return run

    def output(self, type_name: str, topic: str, *, latched: bool = False) -> Any:
        publisher = self.create_publisher(
            convert.message_class(type_name),
            topic,
            qos(1 if latched else 10, latched=latched),
            # rclpy's handlers double the cost of each wake-up, and a subscriber is warned anyway.
            event_callbacks=PublisherEventCallbacks(use_default_callbacks=False),
            qos_overriding_options=QoSOverridingOptions.with_default_policies(),
        )
        self._undo.append(lambda: self.destroy_publisher(publisher))
        return publisher

    def listen(
        self,
        type_name: str,
        topic: str,
        callback: Callable[[Any], None],
        profile: Any = None,
        *,
        raw: bool = False,
    ) -> Any:
        subscription = self.create_subscription(
            convert.message_class(type_name),
            topic,
            self.guarded(callback),
            profile or qos(),
            raw=raw,
            qos_overriding_options=QoSOverridingOptions.with_default_policies(),
        )
        self._undo.append(lambda: self.destroy_subscription(subscription))
        return subscription

    def receive(
        self,
        kind: type,
        topic: str,
        callback: Callable[[Any], None],
        profile: Any = None,
        *,
        steady: bool = True,
    ) -> None:
        """Subscribe to one of our own types. The silence of a `steady` topic is reported."""

        def on_message(message: Any) -> None:
            if steady:
                self._heard[topic] = time.monotonic()
            callback(messages.from_message(message, kind))

        if steady:
            self._heard[topic] = time.monotonic()
        self.listen(f"{messages.PACKAGE}/{kind.__name__}", topic, on_message, profile)

    def serve(self, service_type: Any, name: str, callback: Callable[[Any, Any], Any]) -> None:
        # A callback that awaits its answer must not hold up the node's others.
        group = MutuallyExclusiveCallbackGroup()
        service = self.create_service(service_type, name, callback, callback_group=group)
        self._undo.append(lambda: self.destroy_service(service))

    def every(self, seconds: float, callback: Callable[[], None]) -> None:
        timer = self.create_timer(seconds, self.guarded(callback), clock=self._steady)
        self._undo.append(lambda: self.destroy_timer(timer))

    def _diagnose(self) -> None:
        self.health.report("lifecycle", "" if self.is_active else "The node is not active.", WARN)
        for topic, heard in self._heard.items():
            is_silent = self.is_active and time.monotonic() - heard > SILENCE_SECONDS
            orphaned = is_silent and not self.count_publishers(self.resolve_topic_name(topic))
            cause = (
                f"No node publishes {topic}. {network_summary()}"
                if orphaned
                else f"Waiting for {topic}."
            )
            self.health.report(topic, cause if is_silent else "", WARN, logged=orphaned)
        report = DiagnosticArray(status=[self.health.status()])
        report.header.stamp = self.get_clock().now().to_msg()
        self._diagnostics.publish(report)

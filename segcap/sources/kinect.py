"""A Kinect v1, through libfreenect."""

import ctypes
import os
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from segcap.arrays import Array
from segcap.camera import Camera
from segcap.errors import SetupError
from segcap.pose import Pose
from segcap.sources.registration import register

FACTORY_CAMERA = Camera(640, 480, 525.0, 525.0, 319.5, 239.5)
_FACTORY_DEPTH_CAMERA = Camera(640, 480, 575.8, 575.8, 319.5, 239.5)
_FACTORY_OFFSET = Pose((-0.025, 0.0, 0.0))
_LIBRARIES = ("libfreenect.so.0.5", "libfreenect.so.0")
_VENDOR, _CAMERA_PRODUCTS = "045e", ("02ae", "02bf")  # for Xbox 360, and for Windows
_MOTOR_AND_CAMERA, _VGA, _RGB, _RAW_DEPTH, _REGISTERED_DEPTH = 3, 1, 0, 0, 4
_SILENCE_SECONDS = 3.0
_Callback = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_uint32)


class _Mode(ctypes.Structure):
    """libfreenect's `freenect_frame_mode`."""

    _fields_ = (
        ("reserved", ctypes.c_uint32),
        ("resolution", ctypes.c_int),
        ("format", ctypes.c_int32),
        ("bytes", ctypes.c_int32),
        ("size", ctypes.c_int16 * 2),
        ("bits_and_rate", ctypes.c_int8 * 4),
    )


def load_library() -> ctypes.CDLL:
    for name in _LIBRARIES:
        try:
            return ctypes.CDLL(name)
        except OSError:
            continue
    raise SetupError("libfreenect is not installed: run `sudo apt install libfreenect-bin`.")


def why_not_open(
    usb: Path = Path("/sys/bus/usb/devices"), nodes: Path = Path("/dev/bus/usb")
) -> str:
    """libfreenect gives one error for every cause, so the USB bus is asked."""
    for vendor in usb.glob("*/idVendor"):
        product, bus, number = (
            (vendor.parent / name).read_text().strip() for name in ("idProduct", "busnum", "devnum")
        )
        if vendor.read_text().strip() == _VENDOR and product in _CAMERA_PRODUCTS:
            if not os.access(nodes / bus.zfill(3) / number.zfill(3), os.R_OK | os.W_OK):
                return (
                    "There is no permission to use the Kinect: run `sudo adduser $USER plugdev`, "
                    "log in again and replug it."
                )
            return (
                "The Kinect cannot be opened: check camera_index, close other programs that use "
                "it, and run `sudo modprobe -r gspca_kinect`."
            )
    return "No Kinect is connected: plug in its USB cable and its own power supply."


def _millimetres(raw: Array) -> Array:
    """Registered depth from 11-bit disparity, by the factory's values. fakenect has only this."""
    metres = np.where(
        raw < 1050, 1 / (3.3309495161 - 0.0030711016 * raw.astype(np.float32)), np.float32(0)
    )
    registered = register(metres, _FACTORY_DEPTH_CAMERA, _FACTORY_OFFSET, FACTORY_CAMERA)
    return (1000 * registered).round().clip(0, 10000).astype(np.uint16).repeat(2, 0).repeat(2, 1)


class Kinect:
    """An open device. Use it from one thread, and `close` it."""

    def __init__(self, index: int) -> None:
        self._library = library = load_library()
        self._context, self._device = ctypes.c_void_p(), ctypes.c_void_p()
        if library.freenect_init(ctypes.byref(self._context), None) < 0:
            raise SetupError(why_not_open())
        library.freenect_set_log_level(self._context, 0)
        library.freenect_select_subdevices(self._context, _MOTOR_AND_CAMERA)
        found = index < library.freenect_num_devices(self._context)
        if (
            not found
            or library.freenect_open_device(self._context, ctypes.byref(self._device), index) < 0
        ):
            library.freenect_shutdown(self._context)
            raise SetupError(why_not_open())
        library.freenect_find_video_mode.restype = library.freenect_get_depth_mode.restype = _Mode
        # Asking for a mode that is not listed aborts the process.
        listed = map(
            library.freenect_get_depth_mode, range(library.freenect_get_depth_mode_count())
        )
        modes = {mode.format: mode for mode in listed if mode.resolution == _VGA}
        self.registers_depth = _REGISTERED_DEPTH in modes
        self._color: Array | None = None
        self._depth: Array | None = None
        self._callbacks = _Callback(self._on_color), _Callback(self._on_depth)
        library.freenect_set_video_mode(self._device, library.freenect_find_video_mode(_VGA, _RGB))
        library.freenect_set_depth_mode(
            self._device, modes[_REGISTERED_DEPTH if self.registers_depth else _RAW_DEPTH]
        )
        library.freenect_set_video_callback(self._device, self._callbacks[0])
        library.freenect_set_depth_callback(self._device, self._callbacks[1])
        library.freenect_start_video(self._device)
        library.freenect_start_depth(self._device)

    def _on_color(self, _device: int, data: int, _clock: int) -> None:
        self._color = np.frombuffer(ctypes.string_at(data, 640 * 480 * 3), np.uint8).reshape(
            480, 640, 3
        )

    def _on_depth(self, _device: int, data: int, _clock: int) -> None:
        self._depth = np.frombuffer(ctypes.string_at(data, 640 * 480 * 2), np.uint16).reshape(
            480, 640
        )

    def tilt(self, degrees: float) -> None:
        self._library.freenect_set_tilt_degs(self._device, ctypes.c_double(degrees))

    def frames(self) -> Iterator[tuple[Array, Array]]:
        """Colour, and depth registered to it in millimetres, until the device goes."""
        last = time.monotonic()
        while time.monotonic() - last < _SILENCE_SECONDS:
            timeout = (ctypes.c_long * 2)(0, 100_000)
            if self._library.freenect_process_events_timeout(self._context, timeout) < 0:
                break
            if self._color is not None and self._depth is not None:
                color, depth, self._color, self._depth = self._color, self._depth, None, None
                yield color, depth if self.registers_depth else _millimetres(depth)
                last = time.monotonic()
        raise SetupError(
            "The Kinect has stopped sending: check its USB cable and its power supply."
        )

    def close(self) -> None:
        self._library.freenect_stop_video(self._device)
        self._library.freenect_stop_depth(self._device)
        self._library.freenect_close_device(self._device)
        self._library.freenect_shutdown(self._context)

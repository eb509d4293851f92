"""The pip route: runs the CMakeLists.txt that colcon runs, and puts its messages in the wheel."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

PACKAGE = "segcap_ros"
# The same test as the markers in pyproject.toml and requirements-ros.txt.
HAS_ROS_WHEELS = sys.platform == "linux" and platform.machine() == "x86_64"


class BuildMessages(build_ext):
    def run(self):
        staged = self._cmake_install()
        [generated] = staged.glob(f"lib/python*/site-packages/{PACKAGE}")
        target = Path(PACKAGE) if self.editable_mode else Path(self.build_lib, PACKAGE)
        sources = shutil.ignore_patterns("*.c", "__pycache__")
        for kind in ("msg", "srv"):
            shutil.copytree(generated / kind, target / kind, ignore=sources, dirs_exist_ok=True)
        for library in generated.glob("*.so"):
            shutil.copy2(library, target)
        patterns = ("lib/*.so", f"lib/{PACKAGE}/*", "share/**/*")
        self.distribution.data_files[:] = [
            (str(file.parent.relative_to(staged)), [os.path.relpath(file)])
            for pattern in patterns
            for file in staged.glob(pattern)
            if file.is_file()
        ]
        if self.editable_mode:  # setuptools has already installed the data, before it existed
            prefix = self.get_finalized_command("install").install_data
            self.reinitialize_command("install_data", install_dir=prefix).ensure_finalized()
            self.run_command("install_data")

    def _cmake_install(self):
        import rosidl_adapter

        ros = str(Path(rosidl_adapter.__file__).parents[4])
        build = Path(self.build_temp).resolve()
        shutil.rmtree(build, ignore_errors=True)  # its cache names a build environment that is gone
        environment = os.environ | {"AMENT_PREFIX_PATH": ros, "CMAKE_PREFIX_PATH": ros}
        options = [
            "-GNinja",
            "-DBUILD_TESTING=OFF",
            "-DCMAKE_BUILD_TYPE=Release",
            f"-DPython3_EXECUTABLE={sys.executable}",
            f"-DCMAKE_INSTALL_PREFIX={build / 'staged'}",
        ]
        for step in (["-S", ".", "-B", build, *options], ["--build", build, "--target", "install"]):
            subprocess.run(["cmake", *step], check=True, env=environment)
        return build / "staged"

    def get_outputs(self):
        return []

    def get_output_mapping(self):
        return {}


setup(
    data_files=[(f"share/{PACKAGE}", ["package.xml"])],
    ext_modules=[Extension(f"{PACKAGE}._messages", [])] if HAS_ROS_WHEELS else [],
    cmdclass={"build_ext": BuildMessages},
)

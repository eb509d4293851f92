"""A wearable and a workstation in network namespaces of their own, on a link that loses packets."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

LOSS = """
table netdev radio {
    chain loss {
        type filter hook ingress device "radio" priority 0
        numgen random mod 100 < 3 drop
    }
}
"""


class Machine:
    def __init__(self, stack):
        # Shared memory of its own, or DDS could go round the link.
        own = "mount -t tmpfs tmpfs /dev/shm && ip link set lo up && echo && exec sleep 600"
        self._stack = stack
        self.holder = self._kept(
            subprocess.Popen(
                ["unshare", "--net", "--mount", "sh", "-c", own], stdout=subprocess.PIPE
            )
        )
        if not self.holder.stdout.readline():
            pytest.skip("network namespaces are not allowed here")
        self._enter = ["nsenter", f"--target={self.holder.pid}", "--net", "--mount"]

    def _kept(self, process):
        self._stack.enter_context(process)
        self._stack.callback(process.terminate)
        return process

    def run(self, command, text=None):
        subprocess.run([*self._enter, *command.split()], input=text, text=True, check=True)

    def wait_for_link(self):
        """DDS uses only the interfaces that are running when a node starts."""
        show = [*self._enter, "ip", "link", "show", "radio"]
        while "state UP" not in subprocess.check_output(show, text=True):
            time.sleep(0.1)

    def segcap(self, *options, stdout=None):
        command = [
            *self._enter,
            sys.executable,
            "-m",
            "segcap",
            "run",
            "--set",
            "discovery=subnet",
            *map(str, options),
        ]
        self._kept(subprocess.Popen(command, stdout=stdout))


@pytest.mark.usefixtures("loaded")
def test_the_wearable_speaks_without_a_model_and_reports_a_cut_link(sample, tmp_path):
    pytest.importorskip("rclpy", reason="ROS 2 is not installed: pip has it only for Linux x86_64")
    if os.geteuid() or not shutil.which("nft"):
        pytest.skip("needs root, or a user namespace, and nftables")
    spoken = tmp_path / "spoken.txt"

    def hear(words, seconds=90):
        start, deadline = len(spoken.read_text()), time.monotonic() + seconds
        while words not in spoken.read_text()[start:]:
            assert time.monotonic() < deadline, spoken.read_text()
            time.sleep(0.1)

    with ExitStack() as stack:
        wearable, workstation = Machine(stack), Machine(stack)
        wearable.run(f"ip link add radio type veth peer name radio netns {workstation.holder.pid}")
        for number, machine in enumerate((wearable, workstation), 1):
            machine.run(f"ip address add 10.77.0.{number}/24 dev radio")
            machine.run("ip link set radio up")
            machine.run("nft -f -", LOSS)
        for machine in (wearable, workstation):
            machine.wait_for_link()
        workstation.segcap("--set", "role=workstation", "--no-captions")
        options = (
            "role=wearable",
            f"models_dir={tmp_path / 'models'}",
            f"speech_dir={tmp_path}",
            "speech_rate=450",
        )
        wearable.segcap(
            "--play",
            sample,
            "--loop",
            *(f"--set={option}" for option in options),
            stdout=stack.enter_context(spoken.open("w")),
        )
        hear("metres away, a motorcycle")
        workstation.run("nft add rule netdev radio loss drop")
        wearable.run("nft add rule netdev radio loss drop")
        hear("I have lost the link", 15)
        for machine in (wearable, workstation):
            machine.run("nft flush ruleset")
        hear("The link is back")
    assert not (tmp_path / "models").exists()

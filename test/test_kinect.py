import os

import pytest

from segcap.errors import SetupError
from segcap.sources import kinect


def test_each_cause_has_its_own_cure(tmp_path, monkeypatch):
    assert "No Kinect is connected" in kinect.why_not_open(tmp_path, tmp_path)
    (tmp_path / "1-2").mkdir()
    for name, value in {
        "idVendor": "045e",
        "idProduct": "02ae",
        "busnum": "1",
        "devnum": "7",
    }.items():
        (tmp_path / "1-2" / name).write_text(f"{value}\n")
    (tmp_path / "001").mkdir()
    (tmp_path / "001/007").touch()
    assert "other programs" in kinect.why_not_open(tmp_path, tmp_path)
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may open anything
    assert "plugdev" in kinect.why_not_open(tmp_path, tmp_path)
    monkeypatch.setattr(kinect, "_LIBRARIES", ("libfreenect-absent.so",))
    with pytest.raises(SetupError, match="apt install"):
        kinect.Kinect(0)

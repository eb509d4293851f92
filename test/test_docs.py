import runpy
from pathlib import Path

from segcap import Settings
from segcap.config_files import with_config

ROOT = Path(__file__).parents[1]


def test_the_generated_files_are_current():
    for path, text in runpy.run_path(ROOT / "scripts/write_settings.py")["files"]().items():
        assert (ROOT / path).read_text("utf-8") == text, "run `make settings`"


def test_the_shipped_config_holds_the_defaults():
    assert with_config(Settings(), ROOT / "config/segcap.yaml") == Settings()

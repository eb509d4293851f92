"""Writes `docs/settings.md` and `config/segcap.yaml` from the settings' one declaration."""

import json
from pathlib import Path
from typing import get_args

from segcap.settings import Settings, is_live, limits

_PAGE = """\
# Settings

<!-- `make settings` writes this page from segcap/settings.py. -->

A setting has one name everywhere:

| where | how |
|---|---|
| any command | `--set detail=brief`, or `--config FILE`; common ones have an option of their own |
| a launch file | `detail:=brief`, or `config:=FILE` |
| a running node | `ros2 param set /segcap/narrator detail brief`, for those marked live |
| Python | `Pipeline(detail="brief")` |

A config file is UTF-8 YAML: plain `name: value` lines, or a ROS parameter file such as
[`config/segcap.yaml`](../config/segcap.yaml). Options override the file. The listener's choices
(`lang`, `detail`, `directions`, `units`, `voice`, `speech_rate`, `words_a_minute`) reach every
node once they are set on `narrator`.

| name | default | values | live | meaning |
|---|---|---|---|---|
"""


def _values(name: str) -> str:
    if bounds := limits(name):
        return f"{bounds[0]:g} to {bounds[1]:g}"
    return ", ".join(f"`{c}`" for c in get_args(Settings.model_fields[name].annotation) if c != "")


def files() -> dict[str, str]:
    page = _PAGE
    config = "# Every setting, at its default. `make settings` writes this file: edit a copy.\n"
    config += "/**:\n  ros__parameters:\n"
    for name, field in Settings.model_fields.items():
        default = json.dumps(field.default)
        live = "yes" if is_live(name) else ""
        page += f"| `{name}` | `{default}` | {_values(name)} | {live} | {field.description} |\n"
        config += f"    # {field.description}\n    {name}: {default}\n"
    return {"docs/settings.md": page, "config/segcap.yaml": config}


if __name__ == "__main__":
    for path, text in files().items():
        (Path(__file__).parents[1] / path).write_text(text, "utf-8")

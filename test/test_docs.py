"""The manual is true: generated pages are current, links lead somewhere, commands run."""

import re
import runpy
import shlex
import shutil
import sys
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest
from builders import camera_messages, write_bag, write_film, write_play
from PIL import Image

from segcap import Settings, open_input
from segcap.cli.options import settings_of
from segcap.cli.parser import parser
from segcap.config_files import with_config
from segcap.dialogue import plugins
from segcap.narration import waves
from segcap.narration.speaker import synthesise

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def commands(page, *start):
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    words = (shlex.split(line, comments=True) for line in lines)
    return [each[len(start) :] for each in words if tuple(each[: len(start)]) == start]


@pytest.fixture
def users_files(tmp_path, monkeypatch, sample, garage):
    """A folder with the files that the manual speaks of."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(sample, "recording")
    shutil.copy(sample / "color/motorcycle.png", "color.png")
    shutil.copy(sample / "depth/motorcycle.png", "depth.png")
    shutil.copy(sample / "camera_info.yaml", "camera.yaml")
    Image.fromarray(garage.color).save("photo.jpg")
    write_bag(tmp_path / "walk", camera_messages(garage, 2, rate=0.1))
    next(tmp_path.glob("walk/*.mcap")).rename("walk.mcap")
    synthesise("Where is the motorcycle?", Settings(), tmp_path / "question.wav")
    write_film("play.mp4", garage.color, 1, waves.read_sound(tmp_path / "question.wav"))
    write_play(tmp_path / "annotations", garage, 2)
    Path("cast.yaml").write_text(blocks("docs/theatre.md", "yaml")[0], "utf-8")
    Image.fromarray(pytest.importorskip("skimage.data").astronaut()).save("prince.png")


def test_the_generated_files_are_current():
    for path, text in runpy.run_path(ROOT / "scripts/write_settings.py")["files"]().items():
        assert (ROOT / path).read_text("utf-8") == text, "run `make settings`"


def test_the_shipped_config_holds_the_defaults():
    assert with_config(Settings(), ROOT / "config/segcap.yaml") == Settings()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_commands_parse(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        file = page.parent / target if target else page
        assert file.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
    for command in commands(page, "segcap"):
        settings_of(parser().parse_args(command))
    for file, *arguments in commands(page, "ros2", "launch", "segcap_ros"):
        assert (ROOT / "launch" / file).exists()
        given = dict(argument.split(":=") for argument in arguments)
        Settings().updated({name: given[name] for name in given.keys() - {"rviz"}})


@pytest.mark.usefixtures("users_files")
@pytest.mark.parametrize("page", ["describe", "asking", "theatre", "training"])
def test_a_pages_commands_run(segcap, page):
    shown = commands(f"docs/{page}.md", "segcap")
    assert shown
    for command in shown:
        done = segcap(*command, *(["--epochs", 1] if command[0] == "train" else []))
        assert (done.status, bool(done.out.strip())) == (0, True), (command, done.err)


@pytest.mark.usefixtures("users_files")
def test_the_python_in_the_manual_and_the_library_example_run(
    garage, pipeline_with, monkeypatch, capsys
):
    monkeypatch.setattr("segcap.Pipeline", pipeline_with, raising=False)
    monkeypatch.setattr(sys, "argv", ["library_call.py", "color.png", "depth.png"])
    runpy.run_path(ROOT / "examples/library_call.py")
    assert "  a red motorcycle: front, 2." in capsys.readouterr().out
    arrays = {"rgb": garage.color[:480, :640], "depth": garage.depth[:480, :640]}
    exec(blocks("docs/describe.md", "python")[0], arrays)
    assert "motorcycle" in capsys.readouterr().out


def test_the_manuals_plug_in_answers(sample, pipeline_with, monkeypatch, tmp_path):
    (tmp_path / "brightness.py").write_text(blocks("docs/asking.md", "python")[0])
    monkeypatch.syspath_prepend(tmp_path)
    group, name, value = re.findall(
        r'\."(.*)"]\n(\w+) = "(.*)"', blocks("docs/asking.md", "toml")[0]
    )[0]
    monkeypatch.setattr(plugins, "entry_points", lambda **_: [EntryPoint(name, value, group)])
    pipeline, [shot] = pipeline_with(captions=False), open_input(sample).shots()
    pipeline.describe(shot.load())
    assert (group, pipeline.ask("How bright is it?")[:15]) == (plugins.GROUP, "Perhaps bright,")

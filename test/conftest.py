import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

from segcap import Pipeline, open_input
from segcap.cli import ask, describe, narrate
from segcap.cli.main import main
from segcap.sources.sample import write_sample

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the data sets in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    return write_sample(tmp_path_factory.mktemp("sample"))


@pytest.fixture(scope="session")
def garage(sample):
    [shot] = open_input(sample).shots()
    return shot.load()


@pytest.fixture(scope="session")
def loaded():
    pipeline = Pipeline()
    pipeline.prepare()
    return pipeline


@pytest.fixture
def pipeline_with(loaded):
    """A fresh pipeline on the session's real models, which take seconds to load."""

    def build(chosen=None, **changes):
        pipeline = Pipeline(chosen, **changes)
        ours, wanted = loaded.settings.models(), pipeline.settings.models()
        if wanted.pop("captions", None) == ours.pop("captions"):
            pipeline.captioner = loaded.captioner
        if wanted == ours and not pipeline.settings.cast:
            pipeline.segmenter, loaded.segmenter.settings = loaded.segmenter, pipeline.settings
            pipeline.reset()
        return pipeline

    return build


@pytest.fixture
def segcap(capsys, monkeypatch, pipeline_with):
    """Runs the command in this process."""
    for command in (ask, describe, narrate):
        monkeypatch.setattr(command, "Pipeline", pipeline_with)

    def run(*arguments):
        status = main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        records = [json.loads(line) for line in out.splitlines()] if "--json" in arguments else None
        return SimpleNamespace(status=status, out=out, err=err, records=records)

    return run

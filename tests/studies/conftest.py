import json
from functools import cache

import nltk
import pytest
from click.testing import CliRunner

from feedveil_server.cli import main
from tests.studies import invented


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    return invented.write_corpora(tmp_path_factory.mktemp("corpora"))


@pytest.fixture(scope="session")
def base_model(tmp_path_factory):
    return invented.write_base_model(tmp_path_factory.mktemp("base"))


@pytest.fixture(scope="session", autouse=True)
def _nltk_data(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(nltk.data, "path", [str(invented.write_nltk_data(tmp_path_factory.mktemp("nltk_data")))])
        yield


@pytest.fixture(scope="session")
def reproduce(data):
    def run(study, output, *options, data=data):
        arguments = ["reproduce", study, "--data", data, "--output", output, *options]
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)

    return run


@pytest.fixture(scope="session")
def finished(reproduce, base_model, tmp_path_factory):
    """Runs a study once for all tests, and gives its folder and its results."""

    @cache
    def run(study):
        output = tmp_path_factory.mktemp(study)
        result = reproduce(study, output, *(["--base-model", base_model] if study == "fused" else []))
        assert result.exit_code == 0, result.output
        return output, json.loads((output / "results.json").read_text(encoding="utf-8"))

    return run

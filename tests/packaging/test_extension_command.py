import json
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from feedveil_server.cli import main
from feedveil_server.extension_files import extension_dir, package


def extension(*arguments):
    return CliRunner().invoke(main, ["extension", *map(str, arguments)], catch_exceptions=False)


def test_prints_only_the_folder():
    assert (Path(extension().output.strip()) / "manifest.json").is_file()


@pytest.mark.parametrize(
    ("options", "background", "has_gecko_id"),
    [
        ([], {"service_worker", "scripts", "type"}, True),
        (["--browser", "chromium"], {"service_worker", "type"}, False),
        (["--browser", "firefox"], {"scripts", "type"}, True),
    ],
)
def test_zip_holds_the_extension_with_its_browsers_manifest(tmp_path, options, background, has_gecko_id):
    file = tmp_path / "new folder" / "feedveil.zip"
    assert extension("--zip", file, *options).exit_code == 0
    with zipfile.ZipFile(file) as archive:
        manifest = json.loads(archive.read("manifest.json"))
        for script in extension_dir().rglob("*.js"):
            assert archive.read(script.relative_to(extension_dir()).as_posix()) == script.read_bytes()
        assert set(manifest["icons"].values()) <= set(archive.namelist())
    assert "key" not in manifest
    assert set(manifest["background"]) == background
    assert ("browser_specific_settings" in manifest) == has_gecko_id


def test_packing_is_repeatable():
    assert package("firefox") == package("firefox")


def test_extension_and_package_share_a_version():
    version = json.loads((extension_dir() / "manifest.json").read_bytes())["version"]
    assert CliRunner().invoke(main, ["--version"]).output.split()[-1] == version


def test_a_zip_that_cannot_be_written_gets_a_message(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot write" in extension("--zip", tmp_path / "file" / "feedveil.zip").output
    assert "is a directory" in extension("--zip", tmp_path).output
    assert "own folder" in extension("--zip", extension_dir() / "feedveil.zip").output
    assert "goes with --zip" in extension("--browser", "firefox").output

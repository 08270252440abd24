from tests.support import cli_reference


def test_the_cli_reference_matches_the_commands():
    assert cli_reference.PAGE.read_text(encoding="utf-8") == cli_reference.render(), "Run `make docs`."

import json

import pytest
from click.testing import CliRunner

from feedveil_server.cli import main
from feedveil_server.files.posts import read_posts
from feedveil_server.files.records import Reading, ReadOptions


@pytest.fixture
def save(tmp_path):
    """Writes bytes, text, or a list of objects as JSON Lines."""

    def save(name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(row) + "\n" for row in content)
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


class Read:
    def __init__(self, path, **options):
        self.reading = Reading(ReadOptions(**options))
        self.posts = list(read_posts(path, self.reading))
        self.texts = [post.text for post in self.posts if not post.problem]
        self.problems = {post.line: post.problem for post in self.posts if post.problem}

    def column(self, name):
        return [post.fields.get(name) for post in self.posts if not post.problem]


@pytest.fixture(scope="session")
def read():
    return Read


@pytest.fixture
def scan(engine):
    def scan(source, output, *options):
        arguments = ["scan", source, "--output", output, "--engine", engine, *options]
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)

    return scan

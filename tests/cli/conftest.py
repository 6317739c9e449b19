import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from pyclust.cli.main import main


class Command:
    """Runs commands on a file named in.csv. New rows go in new.csv."""

    def __init__(self, capsys):
        self.capsys = capsys

    def run(self, content, words, status, new=None):
        Path("in.csv").write_text(content, encoding="utf-8")
        method, *options = words.split()
        if new:
            Path("new.csv").write_text(new, encoding="utf-8")
            options += ["--assign", "new.csv"]
        ended = main([method, "in.csv", *options])
        said = "".join(self.capsys.readouterr())
        assert ended == status, said
        return said

    def summary(self, content, words, new=None):
        return self.run(content, words, 0, new)

    def json(self, content, words, new=None):
        return json.loads(self.run(content, f"{words} --json", 0, new))

    def refusal(self, content, words):
        return self.run(content, words, 2)

    def picture(self, content, words):
        """Each text in the picture, with its attributes."""
        self.run(content, f"{words} --plot p.svg", 0)
        nodes = ElementTree.parse("p.svg").iter("{http://www.w3.org/2000/svg}text")
        return {node.text: node.attrib for node in nodes}


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return Command(capsys)

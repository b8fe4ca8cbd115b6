"""Runs the program that the variable CAROM names, in a folder of its own for each test."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path


class InFolder(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def attempt(self, arguments: str, text: str = "") -> subprocess.CompletedProcess[str]:
        command = [os.environ["CAROM"], *arguments.split()]
        return subprocess.run(
            command, input=text, cwd=self.folder, capture_output=True, encoding="utf-8"
        )

    def carom(self, arguments: str, text: str = "") -> str:
        outcome = self.attempt(arguments, text)
        self.assertEqual(outcome.returncode, 0, outcome.stderr)
        return outcome.stdout

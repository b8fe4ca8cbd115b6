"""The command carom-sweep."""

import csv
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import carom
from loopback import wait_until

COMMAND = [sys.executable, "-c", "from carom._sweep.command import main; raise SystemExit(main())"]
GAS = "gas balls=64 dimensions=2 periodic=true"


def run(words):
    return subprocess.run([*COMMAND, *words.split()], capture_output=True, text=True)


def rows(name):
    with open(name) as file:
        return list(csv.DictReader(file))


def test_the_command_writes_the_tables_of_the_function():
    done = run(f"{GAS} --seeds 2 packing=0.1:0.5:3 --until 5 --warmup 1 --out a.csv --runs b.csv")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    grid = {"balls": 64, "dimensions": 2, "periodic": True, "packing": [0.1, 0.3, 0.5]}
    result = carom.sweep("gas", grid, seeds=2, until=5, warmup=1)
    result.means.to_csv("means.csv")
    result.runs.to_csv("runs.csv")
    assert (rows("a.csv"), rows("b.csv")) == (rows("means.csv"), rows("runs.csv"))
    assert [row["packing"] for row in rows("a.csv")] == ["0.1", "0.3", "0.5"]
    assert len(Path("a.jsonl").read_text().splitlines()) == 1 + 6


def test_the_command_writes_the_mean_of_a_table():
    done = run(f"{GAS} packing=0.2 --seeds 2 --until 5 --profile a.csv --profile-bin 4 --samples 9")
    assert (done.returncode, done.stderr) == (0, "")
    grid = {"balls": 64, "dimensions": 2, "periodic": True, "packing": 0.2}
    result = carom.sweep("gas", grid, seeds=2, until=5, tables="profile", profile_bin=4, samples=9)
    result.tables["profile"].to_csv("b.csv")
    assert rows("a.csv") == rows("b.csv")
    assert result.tables["profile"]["result_packing"].mean() == pytest.approx(0.2)


def test_without_a_file_it_prints_each_point(pair):
    pair.save("pair.json")
    lines = run("pair.json gravity=[0,-1],[0,-2] --until 1").stdout.splitlines()
    assert [line for line in lines if line[0] != " "] == [
        "gravity=[0, -1] runs=1",
        "gravity=[0, -2] runs=1",
    ]
    assert [line.split()[1] for line in lines if "energy_end" in line] == ["12", "22"]


def test_a_failed_run_gives_status_1_and_still_the_table():
    done = run(f"{GAS} packing=0.3,2 --until 1 --out a.csv")
    assert done.returncode == 1
    assert "1 of 2 runs failed" in done.stderr
    assert [row["failed"] for row in rows("a.csv")] == ["0", "1"]


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("pil", 2, "did you mean the built-in scene pile"),
        ("pile restitution", 2, "a parameter is NAME=VALUES"),
        ("pile gravity=[0,1", 2, "the values of gravity make no sense"),
        ("pile friction=1 friction=2", 2, "given twice"),
        ("pile --out a.jsonl", 2, "must be different files"),
        ("pile --out nowhere/a.csv", 1, "its folder does not exist"),
    ],
)
def test_bad_input_gets_one_line(words, status, message):
    done = run(words)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, message in line) == (status, True)


def test_being_told_to_stop_keeps_the_finished_runs():
    words = f"{GAS} packing=0.3 duration=1,1e15 --out a.csv".split()
    with subprocess.Popen([*COMMAND, *words], stderr=subprocess.PIPE, text=True) as process:
        try:
            kept = Path("a.jsonl")
            wait_until(lambda: kept.exists() and kept.read_text().count("\n") == 2)
        finally:
            process.terminate()
        assert "the same command resumes" in process.stderr.read()
    assert process.returncode == 128 + signal.SIGTERM

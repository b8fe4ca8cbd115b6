"""Sweeps on a real Dask scheduler with two workers."""

import importlib
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import distributed
import pytest

import carom
import recipes
from loopback import loopback_cluster, wait_until


def held_worker(cluster):
    """Waits until a worker is in the middle of the run that `held_gas` holds."""
    wait_until(lambda: Path("held").exists() and Path("held").read_text())
    return next(worker for worker in cluster.workers if worker.pid == int(Path("held").read_text()))


def test_the_table_is_the_local_one_though_a_worker_is_killed(tmp_path):
    def run(**keys):
        grid = {"folder": str(tmp_path), "packing": [0.2, 0.4, 2]}
        return carom.sweep(recipes.held_gas, grid, seeds=12, until=10, warmup=1, **keys)

    with ThreadPoolExecutor(1) as pool, loopback_cluster(tmp_path) as cluster:
        sweep = pool.submit(run, scheduler=cluster.address, keep="kept")
        victim = held_worker(cluster)
        wait_until(lambda: Path("kept").read_text().count("\n") > 3)
        assert not sweep.done()
        victim.kill()
        remote = sweep.result(timeout=300)
    assert remote.means["runs"].tolist() == [12, 12, 0]
    assert remote == run()


def test_a_run_that_kills_its_worker_is_a_row_and_takes_no_other_along(tmp_path):
    impatient = {"DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "0"}
    with (
        loopback_cluster(tmp_path, restarts=True, settings=impatient) as cluster,
        distributed.Client(cluster.address, set_as_default=False) as client,
    ):
        result = carom.sweep(recipes.hazard, {"kind": "die"}, seeds=8, scheduler=client)
        assert result.runs["failure"].tolist() == ["", "each worker that tried it died", *[""] * 6]

        # The client is still open, and takes a world and more runs than are in flight at once.
        world = carom.World([[0, 0]], radii=1)
        assert carom.sweep(world, seeds=300, scheduler=client).means["runs"] == [300]


def test_workers_get_even_a_large_scene_from_the_scheduler_and_not_from_each_other(tmp_path):
    world = carom.gas(10_000, dimensions=2, packing=0.3)
    with (
        loopback_cluster(tmp_path) as cluster,
        distributed.Client(cluster.address, set_as_default=False) as client,
    ):
        assert carom.sweep(world, seeds=8, until=0.01, scheduler=client).means["runs"] == [8]
        sent = client.run(lambda dask_worker: list(dask_worker.transfer_outgoing_log))
        assert not {entry["who"] for log in sent.values() for entry in log} & sent.keys()


def test_workers_need_none_of_the_users_modules(tmp_path, monkeypatch):
    mine = tmp_path / "mine"
    (mine / "lab").mkdir(parents=True)
    (mine / "lab/__init__.py").write_text("")
    (mine / "lab/units.py").write_text("SCALE = 1\nclass Meter:\n  def read(self, x): return 2 * x")
    (mine / "study.py").write_text(
        "import carom, lab.units, threading\n"
        "from lab.units import Meter\n"
        "unused = threading.Lock()\n"
        "def run(seed):\n"
        "  world = carom.gas(seed + 3, dimensions=2, packing=0.1)\n"
        "  return {'y': Meter().read(len(world.positions)) * lab.units.SCALE}"
    )
    monkeypatch.syspath_prepend(mine)
    study = importlib.import_module("study")
    with loopback_cluster(tmp_path) as cluster:
        for scale in (1, 10):
            study.lab.units.SCALE = scale
            runs = carom.sweep(study.run, seeds=2, scheduler=cluster.address).runs
            assert runs["failure"].tolist() == ["", ""]
            assert runs["y"].tolist() == [8 * scale, 10 * scale]

        # What can't travel is imported there.
        assert carom.sweep(recipes.locked, seeds=1, scheduler=cluster.address).runs["y"] == [1]
        lock = threading.Lock()
        with pytest.raises(carom.Error, match="can't be sent to the workers"):
            carom.sweep(lambda: {"y": lock.locked()}, scheduler=cluster.address)


def test_losing_the_scheduler_is_an_error_and_keeps_the_finished_runs(tmp_path):
    def kill_scheduler():
        held_worker(cluster)
        wait_until(lambda: Path("kept").read_text().count("\n") > 1)
        cluster.scheduler.kill()

    grid = {"folder": str(tmp_path), "packing": 0.2}
    with loopback_cluster(tmp_path) as cluster:
        client = distributed.Client(cluster.address, timeout=5, set_as_default=False)
        threading.Thread(target=kill_scheduler).start()
        with pytest.raises(ConnectionError, match="the scheduler has gone"):
            carom.sweep(recipes.held_gas, grid, seeds=8, scheduler=client, keep="kept")
        client.close()
    assert carom.sweep(recipes.held_gas, grid, seeds=8, keep="kept").means["runs"] == [8]


@pytest.mark.parametrize("call", ["nthreads", "map", "gather"])
def test_losing_the_scheduler_is_the_same_error_in_every_call(tmp_path, call):
    def without_scheduler(*arguments, **options):
        cluster.scheduler.kill()
        cluster.scheduler.wait()
        return getattr(distributed.Client, call)(client, *arguments, **options)

    with loopback_cluster(tmp_path) as cluster:
        client = distributed.Client(cluster.address, timeout=5, set_as_default=False)
        setattr(client, call, without_scheduler)
        with pytest.raises(ConnectionError, match="the scheduler has gone"):
            carom.sweep("cradle", seeds=2, until=1, scheduler=client)
        client.close()

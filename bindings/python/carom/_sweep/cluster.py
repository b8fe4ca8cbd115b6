"""Runs on the workers of a Dask scheduler."""

import pickle
import time
import warnings
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, suppress
from typing import Any

from .._core import Error
from .job import Job, Outcome, Run, failed
from .own_code import own_modules

# The scheduler holds a few runs for each thread, and never a whole large sweep.
_RUNS_PER_THREAD = 8
_LEAST_IN_FLIGHT = 256
_BYTES_IN_FLIGHT = 100_000_000
_SECONDS_BETWEEN_COUNTS = 5.0


def run_on_cluster(
    job: Job, runs: Sequence[Run], scheduler: Any
) -> Generator[tuple[Run, Outcome], None, None]:
    """Yield each run as it finishes. `scheduler` is an address, or a client that stays open."""
    try:
        import distributed
    except ImportError as error:
        raise ImportError("a sweep on a scheduler needs Dask: pip install distributed") from error

    with ExitStack() as stack:
        client = scheduler
        if not isinstance(scheduler, distributed.Client):
            client = stack.enter_context(distributed.Client(scheduler, set_as_default=False))
        # Each run takes the job along. What tasks share passes from worker to worker, and Dask
        # 2022.12 can then wait for ever on one that has died.
        pickled = _pickle_with_own_code(job)
        suspects = []
        for run, result in _results(client, pickled, runs):
            if isinstance(result, distributed.KilledWorker):
                suspects.append(run)
            else:
                yield run, result if isinstance(result, Outcome) else failed(result)
        # Dask blames every task that a dying worker had. Alone, only the guilty fail again.
        for suspect in suspects:
            for run, result in _results(client, pickled, [suspect]):
                if isinstance(result, distributed.KilledWorker):
                    result = Outcome(failure="each worker that tried it died")
                yield run, result if isinstance(result, Outcome) else failed(result)


def _pickle_with_own_code(job: Job) -> bytes:
    """By itself, cloudpickle only names what a module holds, for the worker to import."""
    import cloudpickle

    with suppress(pickle.PicklingError, TypeError), ExitStack() as stack:
        for name, module in own_modules().items():
            if module.__name__ == name and name not in cloudpickle.list_registry_pickle_by_value():
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
        return bytes(cloudpickle.dumps(job))
    # It uses something like a lock. That can't travel, but importing its module makes another.
    try:
        return bytes(cloudpickle.dumps(job))
    except (pickle.PicklingError, TypeError) as error:
        raise Error(f"the function can't be sent to the workers: {error}") from error


def _results(
    client: Any, job: bytes, runs: Sequence[Run]
) -> Iterator[tuple[Run, Outcome | BaseException]]:
    import distributed

    finishing = distributed.as_completed(loop=client.loop)
    in_flight: dict[Any, Run] = {}
    sent = room = 0
    next_count = 0.0
    try:
        while sent < len(runs) or in_flight:
            if time.monotonic() >= next_count:
                room = _room_for(job, threads=sum(client.nthreads().values()))
                next_count = time.monotonic() + _SECONDS_BETWEEN_COUNTS
            # In batches, which cost the scheduler far less.
            if len(in_flight) <= room * 3 // 4 and (
                more := runs[sent : sent + room - len(in_flight)]
            ):
                futures = _submit(client, job, more)
                in_flight.update(zip(futures, more, strict=True))
                finishing.update(futures)
                sent += len(more)
            batch = finishing.next_batch()
            for future, result in zip(batch, _fetch(client, batch), strict=True):
                yield in_flight.pop(future), result
    except Exception as error:
        # How Dask tells of a lost scheduler depends on the call that notices it.
        if isinstance(error, CancelledError | OSError) or client.status != "running":
            raise ConnectionError("the scheduler has gone, or has cancelled the sweep") from error
        raise
    finally:
        if in_flight and client.status == "running":
            with suppress(OSError):
                client.cancel(list(in_flight))


def _room_for(job: bytes, threads: int) -> int:
    ample = max(_RUNS_PER_THREAD * threads, _LEAST_IN_FLIGHT)
    return min(ample, max(_BYTES_IN_FLIGHT // len(job), 2 * threads, 1))


def _submit(client: Any, job: bytes, runs: Sequence[Run]) -> Any:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Large object|Sending large graph")
        # Dask would share a large keyword argument.
        return client.map(_perform, [job] * len(runs), runs, pure=False)


def _fetch(client: Any, futures: list[Any]) -> list[Outcome | BaseException]:
    outcomes: list[Outcome | BaseException] = client.gather(futures, errors="skip")
    if len(outcomes) == len(futures):
        return outcomes
    return [_fetch_one(future) for future in futures]


def _fetch_one(future: Any) -> Outcome | BaseException:
    try:
        outcome: Outcome = future.result()
    except CancelledError:
        raise
    except Exception as error:
        if future.status != "error":
            raise
        return error
    return outcome


def _perform(pickled: bytes, run: Run) -> Outcome:
    job: Job = pickle.loads(pickled)
    return job(run)

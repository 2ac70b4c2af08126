"""Rollouts on Dask. `.ci/long dask` runs it."""

import runpy

import psutil
from conftest import CHECKOUT, eventually
from dask.distributed import Client, LocalCluster

import yonder.gym

EXAMPLE = runpy.run_path(str(CHECKOUT / "examples/src/main/python/rollouts_on_dask.py"))


def jvms() -> int:
    return sum(child.name() == "java" for child in psutil.Process().children(recursive=True))


def test_each_task_starts_a_jvm_and_plays_as_it_would_locally() -> None:
    with (
        LocalCluster(n_workers=2, threads_per_worker=2, **EXAMPLE["ON_LOOPBACK"]) as cluster,
        Client(cluster) as client,
        yonder.gym.make("dev.yonder.examples.CartPole") as env,
    ):
        returns = EXAMPLE["on_cluster"](client, env, tasks=5, episodes=6)
        listening = {
            connection.laddr.ip
            for process in [psutil.Process(), *psutil.Process().children(recursive=True)]
            for connection in process.net_connections()
            if connection.status == psutil.CONN_LISTEN
        }

        assert returns == [EXAMPLE["play"](env, seed) for seed in range(30)]
        assert len(set(returns)) > 10
        assert listening == {"127.0.0.1"}
        eventually(lambda: jvms() == 1)

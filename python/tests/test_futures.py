"""A received future, in everything of the standard library that takes one."""

import asyncio
import concurrent.futures
import threading
from collections.abc import Awaitable, Callable
from types import SimpleNamespace
from typing import Any

import pytest
from conftest import eventually

import yonder

BOLT = ("bolt", 2.0, "SMALL")


async def wait(future: Any) -> Any:
    assert await asyncio.wait([future]) == ({future}, set())
    return await future


async def gather(future: Any) -> Any:
    return (await asyncio.gather(future, future))[1]


async def as_completed(future: Any) -> Any:
    return await next(iter(asyncio.as_completed([future])))


async def threads_wait(future: Any) -> Any:
    done, _ = await asyncio.to_thread(concurrent.futures.wait, [future], 20)
    return await done.pop()


async def threads_as_completed(future: Any) -> Any:
    return await (await asyncio.to_thread(list, concurrent.futures.as_completed([future], 20)))[0]


WAYS: dict[str, Callable[[Any], Awaitable[Any]]] = {
    "wait": wait,
    "gather": gather,
    "as_completed": as_completed,
    "wait_for": lambda future: asyncio.wait_for(future, 60),
    "wrap_future": asyncio.wrap_future,
    "ensure_future": asyncio.ensure_future,
    "shield": asyncio.shield,
    "concurrent.wait": threads_wait,
    "concurrent.as_completed": threads_as_completed,
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("ending", ["result", "failure", "cancel"])
@pytest.mark.parametrize("early", [False, True])
def test_each_way_of_waiting_sees_each_ending(
    connection: yonder.Connection, shop: Any, way: str, ending: str, early: bool
) -> None:
    order = shop.order()
    end = {"result": lambda: shop.deliver(BOLT), "failure": connection.close, "cancel": order.cancel}[ending]

    async def main() -> Any:
        waiting = asyncio.ensure_future(WAYS[way](order))
        await asyncio.sleep(0)
        if not early:
            await asyncio.to_thread(end)
        assert (await asyncio.wait([waiting], timeout=10))[0], "it hangs"
        if waiting.cancelled():
            return "cancel"
        return type(waiting.exception()) if waiting.exception() else waiting.result()

    if early:
        end()
        eventually(order.done)
    # In debug mode the loop raises if another thread touches it.
    outcome = asyncio.run(main(), debug=True)

    assert outcome == {"result": BOLT, "failure": yonder.MayHaveRunError, "cancel": "cancel"}[ending]


def test_wait_leaves_a_pending_future_as_it_was(shop: Any) -> None:
    order = shop.order()

    async def main() -> None:
        ready = asyncio.ensure_future(asyncio.sleep(0))
        assert await asyncio.wait([order, ready], return_when=asyncio.FIRST_COMPLETED) == ({ready}, {order})
        assert await asyncio.wait([order], timeout=0) == (set(), {order})

    asyncio.run(main())
    shop.deliver(BOLT)

    assert order.result() == BOLT


@pytest.mark.parametrize("early", [False, True])
def test_a_future_that_java_cancels_is_cancelled(shop: Any, early: bool) -> None:
    if early:
        shop.cancelOrder()
    returned, (in_a_list,), dependent = shop.order(), shop.orders(), shop.shipment()
    shop.cancelOrder()

    assert not concurrent.futures.wait([returned, in_a_list, dependent], timeout=30).not_done
    assert returned.cancelled() and in_a_list.cancelled()
    # As in Java, a stage that depends on a cancelled one has failed, and is not cancelled itself.
    assert isinstance(dependent.exception(), yonder.exception("java.util.concurrent.CancellationException"))


def test_a_future_that_python_cancels_is_cancelled() -> None:
    original: concurrent.futures.Future[int] = concurrent.futures.Future()
    service = SimpleNamespace(get=lambda: original)
    with yonder.serve("tcp://127.0.0.1:0", service) as server, yonder.connect(server.address) as connection:
        received = connection.root.get()
        original.cancel()

        with pytest.raises(concurrent.futures.CancelledError):
            received.result(30)


def test_wait_for_cancels_the_original(shop: Any) -> None:
    order = shop.order()
    shop.add(0, 0)

    with pytest.raises(asyncio.TimeoutError):
        asyncio.run(asyncio.wait_for(order, 0.01))
    eventually(shop.isOrderCancelled)


def test_a_callback_does_not_need_the_loop_that_its_caller_blocks(shop: Any) -> None:
    async def cell() -> bool:
        called = threading.Event()
        shop.order().add_done_callback(lambda _: called.set())
        shop.deliver(BOLT)
        return called.wait(30)

    assert asyncio.run(cell())


def test_completing_it_here_is_refused(shop: Any) -> None:
    order = shop.order()
    with pytest.raises(yonder.RefusedError, match="cancelled but not completed"):
        order.set_result("mine")
    with pytest.raises(yonder.RefusedError, match="cancelled but not completed"):
        order.set_exception(ValueError())
    shop.deliver(BOLT)

    assert order.result() == BOLT

import asyncio
import concurrent.futures
import threading
import weakref
from typing import Any

import pytest
from conftest import eventually

import yonder

BOLT = ("bolt", 2.0, "SMALL")


class Listener:
    def __init__(self) -> None:
        self.seen: list[object] = []

    def on_sale(self, item: Any) -> None:
        self.seen.append(item.name)

    def priority(self) -> int:
        return 5


def test_callbacks_nest_on_the_calling_thread(shop: Any) -> None:
    threads = set()

    def factorial(n: int) -> int:
        threads.add(threading.current_thread())
        return 1 if n == 0 else n * shop.apply(factorial, n - 1)

    assert shop.apply(factorial, 12) == 479001600
    assert threads == {threading.current_thread()}


def test_endless_recursion_leaves_the_connection_usable(shop: Any) -> None:
    def again(n: int) -> int:
        return shop.apply(again, n)

    with pytest.raises((RecursionError, yonder.YonderError)):
        again(0)
    assert shop.add(1, 1) == 2


def test_an_idle_client_serves_an_object_through_an_interface(shop: Any) -> None:
    listener = Listener()
    shop.listeners().append(listener)

    assert shop.announce(BOLT).result() == 5
    assert listener.seen == ["bolt"]
    assert shop.listeners()[0] is listener


def test_an_object_is_released_when_its_connection_ends(connection: yonder.Connection, shop: Any) -> None:
    listener = Listener()
    shop.listeners().append(listener)
    assert listener in shop.listeners()
    gone, listener = weakref.ref(listener), None

    connection.close()

    eventually(lambda: gone() is None)


def test_overloads_go_by_arity_or_a_named_interface(shop: Any) -> None:
    assert (shop.arity(lambda a: a), shop.arity(lambda a, b: b)) == ("one", "two")
    with pytest.raises(yonder.RefusedError, match="ambiguous"):
        shop.submit(lambda: 1)
    assert shop.submit(yonder.implementing(lambda: 1, "java.util.concurrent.Callable")) == "Callable"
    with pytest.raises(yonder.RefusedError, match="not a IntUnaryOperator"):
        shop.apply(Listener(), 1)


def test_functions_and_iterators_cross_both_ways(shop: Any) -> None:
    assert shop.adder(2)(3) == shop.apply(shop.adder(2), 3) == 5
    assert shop.total(n * n for n in range(4)) == shop.total(range(2, 6)) == 14


def test_a_callbacks_exception_is_caught_in_java_or_comes_back_itself(shop: Any) -> None:
    mine = KeyError("mine")

    def fail(*_: object) -> None:
        raise mine

    with pytest.raises(KeyError) as caught:
        shop.apply(fail, 1)
    assert caught.value is mine
    assert "invalid literal" in shop.caught(lambda: int("x"))
    with pytest.raises(yonder.exception("lab.Shop$SoldOut")) as passed:
        shop.caught(lambda: shop.sell("nut"))
    assert passed.value.item == "nut"


def test_a_proxy_of_one_connection_is_used_through_another(site: Any, shop: Any) -> None:
    with yonder.connect(site.address()) as other:
        assert shop.apply(other.root.adder(2), 3) == 5


def test_a_future_is_awaited_or_waited_for(shop: Any) -> None:
    async def both() -> list[Any]:
        orders = asyncio.gather(shop.order(), shop.orders()[0])
        shop.deliver(BOLT)
        return await orders

    early = shop.order()
    assert not early.done()
    assert asyncio.run(both()) == [BOLT, BOLT]
    assert early.result() == shop.orders()[0].result() == BOLT
    with pytest.raises(yonder.exception("lab.Shop$SoldOut")):
        shop.unavailable("nut").result()


def test_cancelling_a_future_cancels_the_original(shop: Any) -> None:
    order = shop.order()
    shop.add(0, 0)

    assert order.cancel()
    eventually(shop.isOrderCancelled)


def test_pythons_futures_and_coroutines_go_to_java(shop: Any) -> None:
    async def three() -> int:
        return 3

    async def main() -> int:
        return await shop.twice(three())

    number: concurrent.futures.Future[int] = concurrent.futures.Future()
    doubled = shop.twice(number)
    number.set_result(2)

    assert (doubled.result(), asyncio.run(main())) == (4, 6)


def test_thousands_of_futures_need_few_threads(shop: Any) -> None:
    orders = [shop.order() for _ in range(2000)]
    assert threading.active_count() < 50
    shop.deliver(BOLT)

    assert {order.result() for order in orders} == {BOLT}

import itertools
import random
from collections import abc
from collections.abc import Callable
from typing import Any

import pytest

import yonder


def outcome(action: Callable[[Any], object], target: object) -> object:
    try:
        return action(target)
    except (IndexError, KeyError, ValueError) as error:
        return next(kind for kind in (IndexError, KeyError, ValueError) if isinstance(error, kind))


def compare(remote: Any, local: Any, actions: Callable[[int, int, slice], list[Callable[[Any], object]]]) -> None:
    chance = random.Random(7)
    for _ in range(400):
        i, j = chance.randint(-8, 8), chance.randint(-8, 8)
        choices = actions(i, j, slice(i, j, chance.choice([None, 2, -1])))
        index = chance.randrange(len(choices))
        assert outcome(choices[index], remote) == outcome(choices[index], local), (index, i, j)
        assert remote == local


def test_a_list_does_what_pythons_does(shop: Any) -> None:
    assert isinstance(shop.numbers(0), abc.MutableSequence)
    compare(
        shop.numbers(6),
        list(range(6)),
        lambda i, j, cut: [
            lambda items: (items[i], items[cut], len(items), j in items, items.count(j), list(reversed(items))),
            lambda items: items.index(j, i),
            lambda items: items.__setitem__(i, j),
            lambda items: items.__setitem__(cut, [i, j]),
            lambda items: items.__delitem__(i),
            lambda items: items.__delitem__(cut),
            lambda items: items.insert(i, j),
            lambda items: items.extend([i, j]),
            lambda items: items.append(j),
            lambda items: items.remove(j),
            lambda items: items.pop(i),
            lambda items: items.reverse(),
        ],
    )


def test_a_map_with_long_keys_does_what_a_dict_does(shop: Any) -> None:
    assert isinstance(shop.names(), abc.MutableMapping)
    compare(
        shop.names(),
        {},
        lambda i, j, _: [
            lambda names: (names.get(i, "none"), i in names, list(names), list(names.values()), dict(names)),
            lambda names: names[i],
            lambda names: names.__setitem__(i, str(j) if j else None),
            lambda names: names.__delitem__(i),
            lambda names: names.pop(i, 0),
            lambda names: names.setdefault(i, "new"),
            lambda names: names.update({i: "i", j: "j"}),
        ],
    )


def test_a_set_does_what_pythons_does(shop: Any) -> None:
    assert isinstance(shop.tags(), abc.MutableSet)
    compare(
        shop.tags(),
        set(),
        lambda i, j, _: [
            lambda tags: (tags & {str(i)}, tags | {str(i)}, tags <= {str(i)}, str(i) in tags, sorted(tags)),
            lambda tags: tags.add(str(i)),
            lambda tags: tags.discard(str(i)),
            lambda tags: tags.remove(str(j)),
        ],
    )


def test_javas_own_methods_stay_within_reach(shop: Any) -> None:
    numbers = shop.numbers(4)
    numbers.removeIf(lambda number: number == 0)

    assert yonder.call(numbers, "remove", 0) == 1
    assert (numbers.size(), list(numbers.stream().map(str))) == (2, ["2", "3"])


def test_iteration_is_batched(connection: yonder.Connection, shop: Any) -> None:
    numbers, link = shop.numbers(100_000), connection._session.link
    before = link.pending.last_id

    assert list(numbers) == list(numbers.iterator()) == list(range(100_000))
    assert link.pending.last_id - before < 100


def test_a_loop_sees_what_its_body_changes(shop: Any) -> None:
    numbers = shop.numbers(5)
    for index, number in enumerate(numbers):
        if index < 4:
            numbers[index + 1] += number
    assert numbers == [0, 1, 3, 6, 10]

    with pytest.raises(yonder.exception("java.util.ConcurrentModificationException")):
        for number in numbers:
            numbers.append(number)


def test_an_iterator_fails_at_the_element_that_failed(shop: Any) -> None:
    seen = []
    with pytest.raises(ArithmeticError):
        for number in shop.countdown(20):
            seen.append(number)

    assert seen == list(range(20, 0, -1))


def test_an_iterator_that_has_read_ahead_loses_nothing(shop: Any) -> None:
    iterator = shop.numbers(100).iterator()

    assert list(itertools.islice(iterator, 2)) == [0, 1]
    with pytest.raises(yonder.RefusedError, match="read ahead"):
        iterator.remove()
    assert (iterator.hasNext(), iterator.next(), next(iterator)) == (True, 2, 3)

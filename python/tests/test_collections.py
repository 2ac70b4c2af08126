import itertools
import operator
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


def test_a_collection_prints_its_first_elements(jvm: Any) -> None:
    util = jvm.java.util
    nested = util.ArrayList()
    nested.append(nested)

    assert repr(util.ArrayList(list(range(1000)))) == "<ArrayList [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, ... 1000 in all]>"
    assert repr(util.TreeMap({"a": util.TreeSet([1])})) == "<TreeMap {'a': <TreeSet {1}>}>"
    assert repr(nested) == "<ArrayList [<ArrayList [<ArrayList ...>]>]>"
    yonder.release(nested)
    assert repr(nested).startswith("<ArrayList #")


@pytest.mark.parametrize(
    ("kind", "plain", "expression"),
    [
        ("ArrayList", [1, 2], "x + [3], [0] + x, x + x, x * 2, 2 * x, x < [1, 3], [1] >= x, x.copy()"),
        ("ArrayList", [1, 2], "operator.iadd(x, x) is x, operator.imul(x, 2) is x, list(x)"),
        ("ArrayList", [1, 2, 1, 3], "x.reverse(), list(x)"),
        ("TreeMap", {"a": 1, "b": 2}, "list(reversed(x)), x.setdefault('a', 5), x.setdefault('c', 3), dict(x)"),
        ("HashSet", {1, 2, 3}, "x.intersection_update([1, 2, 9], {1, 2}), x.difference_update([1]), set(x)"),
        ("HashSet", {1, 2}, "x.symmetric_difference_update([2, 3, 3]), set(x)"),
        ("ArrayList", ["bb", "c", "a"], "x.sort(), list(x), x.sort(key=len, reverse=True), list(x)"),
        ("HashSet", {1, 2}, "x | {3}, {1} & x, x - {1}, x ^ {2, 3}, x <= {1, 2}, x.union([4]), x.intersection([2])"),
        ("HashSet", {1, 2}, "x.difference([1]), x.issubset([1]), x.issuperset([1]), x.update([5], [6]), x.copy()"),
        ("TreeMap", {"a": 1}, "x | {'a': 2}, {'a': 2, 'b': 3} | x, operator.ior(x, {'c': 4}) is x, x.copy()"),
    ],
)
def test_operators_do_what_they_do_in_python(jvm: Any, kind: str, plain: Any, expression: str) -> None:
    remote = jvm.type(f"java.util.{kind}")(plain.copy())

    assert eval(expression, {"x": remote, "operator": operator}) == eval(expression, {"x": plain, "operator": operator})


def test_sorting_moves_the_elements_themselves(jvm: Any) -> None:
    rows = jvm.java.util.Arrays.asList(*(yonder.cast("int[]", row) for row in ([2], [1])))
    before = jvm.java.util.HashSet(rows)

    rows.sort(key=lambda row: row[0])

    assert [row[0] for row in rows] == [1, 2] and before.containsAll(rows)
    with pytest.raises(NotImplementedError):
        jvm.java.util.Collections.unmodifiableList(rows).sort(key=len)


def test_a_list_that_owns_its_elements_is_told_only_to_sort(jvm: Any) -> None:
    class Owner(jvm.java.util.ArrayList):
        def replaceAll(self, operator: Any) -> None:
            raise AssertionError("this would detach the elements")

        def set(self, index: int, element: Any) -> None:
            raise AssertionError("this would detach an element")

    owner = Owner(["bb", "c", "aaa"])
    owner.sort(key=len)
    owner.reverse()

    assert list(owner) == ["aaa", "bb", "c"]

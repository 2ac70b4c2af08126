import array
from collections import deque
from typing import Any

import numpy as np
import pytest

import yonder


@pytest.mark.parametrize(
    "dtype", ["?", "i1", "u1", "i2", ">u2", "i4", "u4", "i8", "u8", "f2", "f4", ">f8", "c8", "c16"]
)
def test_an_ndarray_keeps_its_dtype_and_shape(numbers: Any, dtype: str) -> None:
    sent = np.arange(24).astype(dtype).reshape(2, 3, 4).transpose()

    back = numbers.copy(sent)

    assert (back.dtype, back.shape, back.flags.writeable) == (sent.dtype, sent.shape, True)
    assert np.array_equal(back, sent)


def test_a_large_array_crosses_whole(numbers: Any) -> None:
    sent = np.random.default_rng(0).random((2000, 1000))
    assert np.array_equal(numbers.copy(sent), sent)


def test_the_declared_type_decides(numbers: Any) -> None:
    assert numbers.sum(np.arange(4)) == numbers.sum([1, 2, 3]) == numbers.sum(array.array("f", [6])) == 6
    kinds = [numbers.kind(np.zeros(shape, dtype)) for shape, dtype in ((1, "f4"), (1, "f8"), ((1, 1), "i8"))]
    assert kinds == ["float[]", "double[]", "long[][]"]


def test_numpy_scalars_are_numbers(shop: Any, numbers: Any) -> None:
    assert shop.add(np.int64(1), np.uint8(200)) == 201
    assert numbers.half(np.float32(0.1)) == np.float32(0.05)
    assert [shop.classOf(x) for x in (np.float32(1), np.float64(1), np.True_)] == ["Float", "Double", "Boolean"]
    assert numbers.copy(np.float32(0.5)).dtype == np.float32
    assert shop.numbers(3)[np.int64(2)] == 2


def test_nested_arrays_come_back_dense_if_they_are_rectangular(numbers: Any) -> None:
    matrix = np.arange(6.0).reshape(2, 3)

    assert np.array_equal(numbers.transpose(matrix), matrix.T)
    assert (numbers.zeros(70_000, 1, 2).shape, numbers.zeros(2, 3, 0).dtype) == ((70_000, 1, 2), np.float32)
    assert [row.tolist() for row in numbers.triangle()] == [[1], [2, 3]]


def test_changes_are_copied_back(numbers: Any) -> None:
    whole = np.ones((4, 4), np.float32)
    view = whole[::2, ::2]
    assert numbers.scaleDiagonal(view, 3) is view
    assert np.array_equal(whole, 1 + np.diag([2, 0, 2, 0]))

    numbers.setFirst(whole, 9)
    assert whole[0, 0] == 9

    counts = np.zeros(3, np.int64)
    with pytest.raises(yonder.JavaError, match="filled"):
        numbers.fillAndThrow(counts, 7)
    assert counts.tolist() == [7, 7, 7]
    assert numbers.areSame(counts, counts)


def test_bytes_are_copied_back_bit_for_bit(numbers: Any) -> None:
    data, pixels = bytearray(b"\0\x0f\0"), np.array([0, 200], np.uint8)

    assert numbers.invert(data) == data == b"\xff\xf0\xff"
    numbers.putShort(data)
    numbers.invert(pixels)

    assert (data, pixels.tolist()) == (b"\1\2\xff", [255, 55])


def test_a_list_gets_the_changes_to_its_array(numbers: Any) -> None:
    counts, signed, letters, mixed = [0, 7, 0], deque([0, -128]), list("cab"), ["a", None, 2.5]
    with pytest.raises(yonder.JavaError, match="filled"):
        numbers.fillAndThrow(counts, 7)
    numbers.invert(signed)
    numbers.sort(letters)
    numbers.reverse(mixed)

    assert (counts, list(signed), letters, mixed) == ([7, 7, 7], [-1, 127], list("abc"), [2.5, None, "a"])
    assert numbers.areSame(counts, counts)
    assert numbers.count(counts, counts, counts) == 9


def test_nested_lists_keep_their_rows(numbers: Any) -> None:
    first, second = rows = [[1, 2], np.array([3.0, 4.0])]

    assert numbers.scaleDiagonal(rows, 2) is rows
    numbers.reverseRows(rows)

    assert rows[0] is second
    assert rows[1] is first
    assert (first, second.tolist()) == ([2, 2], [3, 8])


class Copying:
    def __array__(self, dtype: object = None, copy: object = None) -> Any:
        return np.ones(2, np.int8)


@pytest.mark.parametrize(
    ("fixed", "advice"),
    [
        (b"\1\1", "pass a bytearray"),
        ((1, 1), "pass a list"),
        (range(1, 3), "pass a list"),
        (memoryview(b"\1\1"), "pass a writable array"),
        (np.broadcast_to(np.int8(1), 2), "pass a writable array"),
        (Copying(), "only copies"),
    ],
)
def test_a_change_to_what_cannot_take_it_fails_the_call(numbers: Any, fixed: Any, advice: str) -> None:
    with pytest.raises(yonder.RefusedError, match=advice) as refused:
        numbers.invert(fixed)
    assert refused.value.may_have_run


def test_what_cannot_change_may_be_read(numbers: Any) -> None:
    assert numbers.getShort(b"\1\2") == 0x0102
    assert numbers.sum((1, 2)) == numbers.sum(np.broadcast_to(np.float32(1), 3)) == numbers.clearAll(1, 2, 3) == 3


def test_a_callback_may_change_the_arrays_that_it_is_given(numbers: Any) -> None:
    def negate_row(matrix: Any) -> Any:
        matrix[1] *= -1
        return matrix

    assert numbers.through(negate_row).tolist() == [[1, 2], [-3, -4]]
    assert numbers.lend(lambda words: words.__setitem__(1, "B")) == ["a", "B", "c"]
    assert numbers.lendBuffer(lambda window: window.__setitem__(1, 5)) == b"\0\0\5\0"


def test_a_lossy_conversion_is_an_error(numbers: Any) -> None:
    with pytest.raises(yonder.RefusedError, match=r"element 0 .* 1.0E39") as refused:
        numbers.sum(np.array([1e39]))
    assert not refused.value.may_have_run

    with pytest.raises(yonder.RefusedError, match=r"wrote 0.5 into an array of int64") as refused:
        numbers.scaleDiagonal(np.ones((1, 1), np.int64), 0.5)
    assert refused.value.may_have_run

    with pytest.raises(yonder.RefusedError, match="changed the shape"):
        numbers.dropRow(np.ones((2, 2), np.int32))
    for unfit in (np.array(["a"]), np.ma.masked_array([1], [True]), np.zeros((1, 1))):
        with pytest.raises(yonder.RefusedError, match="argument 1"):
            numbers.sum(unfit)


@pytest.mark.parametrize("names", [["__array__"], ["__array_interface__"], ["__dlpack__", "__dlpack_device__"]])
def test_a_tensor_goes_in_through_any_array_protocol(numbers: Any, names: list[str]) -> None:
    memory = np.arange(4, dtype=np.float32)
    tensor = type("Tensor", (), {name: property(lambda _, name=name: getattr(memory, name)) for name in names})()

    assert numbers.sum(tensor) == 6


@pytest.mark.parametrize("share", [0.001, 0.5, 0.99])
@pytest.mark.parametrize("kind", [list, np.array, lambda values: np.repeat(values, 2)[::2]])
def test_scattered_changes_all_come_back(numbers: Any, share: float, kind: Any) -> None:
    before = np.where(np.random.default_rng(1).random(5000) < share, -1, 1) * np.arange(1, 5001)
    sent = kind(before.tolist())

    numbers.dropSigns(sent)

    assert list(sent) == list(range(1, 5001))


@pytest.mark.parametrize("step", [2, 1000])
def test_java_gets_a_callback_s_scattered_changes(numbers: Any, step: int) -> None:
    def mark(values: Any) -> None:
        values[1::step] = 5

    assert numbers.lendZeros(3000, mark).tolist() == [5 * (i % step == 1) for i in range(3000)]

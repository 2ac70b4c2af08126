"""Has NumPy write .npy files of every form, and check the copies that came back."""

import json
import sys
from pathlib import Path

import numpy as np

CODES = ["b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8", "c8", "c16"]


def write(directory: Path) -> None:
    cube = np.arange(24).reshape(2, 3, 4)
    arrays = {"scalar": np.array(2.5), "empty": np.zeros(0), "row": np.array([1, -2])}
    for code in CODES:
        for endian, mark in [("little", "<"), ("big", ">")]:
            values = cube * (1 - 0.5j) if code[0] == "c" else cube
            arrays[f"{code}-{endian}"] = values.astype(mark + code)
            arrays[f"{code}-{endian}-fortran"] = np.asfortranarray(values.astype(mark + code))
    for number, (name, array) in enumerate(arrays.items()):
        with (directory / f"{name}.npy").open("wb") as file:
            np.lib.format.write_array(file, array, version=(number % 3 + 1, 0))
        plain = np.stack([array.real, array.imag], -1) if array.dtype.kind == "c" else array
        (directory / f"{name}.json").write_text(json.dumps(plain.tolist(), separators=(",", ":")))

    refused = directory / "refused"
    refused.mkdir()
    np.save(refused / "object.npy", np.array([{}]), allow_pickle=True)
    np.save(refused / "text.npy", np.array(["a"]))
    np.save(refused / "structured.npy", np.zeros(2, dtype=[("x", "<f4")]))
    np.save(refused / "date.npy", np.array(["2027-01-01"], dtype="M8[D]"))


def check(directory: Path) -> None:
    for original in directory.glob("*.npy"):
        expected, copy = np.load(original), np.load(directory / "copies" / original.name)
        assert copy.dtype.name == expected.dtype.name and copy.shape == expected.shape, original.name
        np.testing.assert_array_equal(copy, expected, err_msg=original.name)


if __name__ == "__main__":
    {"write": write, "check": check}[sys.argv[1]](Path(sys.argv[2]))

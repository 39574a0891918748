"""A setting that is damaged in an XCF file takes its default; a damaged kernel filters nothing."""

import math
import re
import struct
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from compatibility import SETTINGS, fixture, keys_by_number
from gi.repository import Gegl, Gimp, Gio
from harness import GimpTest, add_effect, read

# XCF's numbers for its records, and for the types of an effect's arguments.
END, ARGUMENT, UNKNOWN = 0, 45, 9999
INT, BOOL, FLOAT, STRING, ENUM = 1, 2, 3, 4, 5
ORIGINAL = Path(fixture("effects.xcf").get_path()).read_bytes()


class Argument(NamedTuple):
    operation: str
    key: str
    kind: int
    start: int  # of its record

    @property
    def key_at(self):
        return self.start + 12

    @property
    def value_at(self):
        return self.key_at + len(self.key) + 5

    @property
    def spec(self):
        return Gegl.Operation.find_property(f"tessera:{self.operation}", self.key)


def stored_arguments():
    for effect in re.finditer(rb"tessera:([a-z-]+)\0\0\0\0\x040:0\0", ORIGINAL):
        at = effect.end()
        while (header := struct.unpack_from(">II", ORIGINAL, at))[0] != END:
            if header[0] == ARGUMENT:
                key, _, rest = ORIGINAL[at + 12 :].partition(b"\0")
                yield Argument(effect[1].decode(), key.decode(), int.from_bytes(rest[:4]), at)
            at += 8 + header[1]


def numbers(argument, values):
    """Patches, which are pairs of a place and its new bytes."""
    layout = ">f" if argument.kind == FLOAT else ">i"
    return [(argument.value_at, struct.pack(layout, value)) for value in values]


def bad_values(argument):
    spec = argument.spec
    if argument.kind == FLOAT:
        near = [spec.minimum - 1e-3 * max(1, -spec.minimum), spec.maximum * 1.001]
        return [math.nan, math.inf, -math.inf, 3e38, -3e38, *near]
    if argument.kind == INT:
        return [spec.minimum - 1, spec.maximum + 1, 2**31 - 1, -(2**31)]
    if argument.kind == ENUM:
        return [-1, len(keys_by_number(spec)), 2**31 - 1]
    return []


def losses(argument):
    """The record is missing, or has an unknown key, or an unknown type."""
    unknown = UNKNOWN.to_bytes(4)
    return [(argument.start, unknown), (argument.key_at, b"q"), (argument.value_at - 4, unknown)]


def broken_kernels(argument):
    length = int.from_bytes(ORIGINAL[argument.value_at :][:4]) - 1
    texts = [b"", b"1 x", b"1 2 3\n4", b"nan", b"1e999", b"[" * length, b"%s%n", b"1 \xff\xc3 1"]
    null = struct.pack(">III", 0, UNKNOWN, length + 1 - 8)
    return [(argument.value_at + 4, text.ljust(length)) for text in texts] + [
        (argument.value_at, null)
    ]


def load(patches):
    data = bytearray(ORIGINAL)
    for at, replacement in patches:
        data[at : at + len(replacement)] = replacement
    with tempfile.NamedTemporaryFile(suffix=".xcf") as file:
        file.write(data)
        file.flush()
        return Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path(file.name))


def rounds(cases):
    """Groups (argument, patch) pairs so that one file damages each effect once."""
    waiting = list(cases)
    while waiting:
        chosen = list({case[0].operation: case for case in waiting}.values())
        yield chosen
        waiting = [case for case in waiting if case not in chosen]


class Damage(GimpTest):
    arguments = list(stored_arguments())

    def setUp(self):
        super().setUp()
        intact = load([])
        self.sources = {name: read(intact.get_layer_by_name(name)) for name in SETTINGS}

    def rendered(self, image, name):
        layer = image.get_layer_by_name(name)
        np.testing.assert_array_equal(read(layer), self.sources[name])
        layer.merge_filters()
        return read(layer)

    def with_default(self, argument):
        settings = dict(SETTINGS[argument.operation])
        settings.pop(argument.key.replace("-", "_"), None)
        layer = self.new_layer(self.sources[argument.operation])
        add_effect(layer, f"tessera:{argument.operation}", merge=True, **settings)
        return read(layer)

    def test_bad_or_lost_setting_takes_its_default(self):
        self.assertEqual({argument.operation for argument in self.arguments}, set(SETTINGS))
        expected = {argument: self.with_default(argument) for argument in self.arguments}
        cases = [(a, patch) for a in expected for patch in numbers(a, bad_values(a)) + losses(a)]
        for chosen in rounds(cases):
            image = load(patch for _, patch in chosen)
            for argument, patch in chosen:
                with self.subTest(argument=argument, patch=patch):
                    pixels = self.rendered(image, argument.operation)
                    np.testing.assert_array_equal(pixels, expected[argument])
            image.delete()

    def test_broken_kernel_shows_the_source(self):
        (kernel,) = (argument for argument in self.arguments if argument.kind == STRING)
        for patch in broken_kernels(kernel):
            with self.subTest(patch=patch):
                pixels = self.rendered(load([patch]), "convolve")
                np.testing.assert_array_equal(pixels, self.sources["convolve"])

    def test_limit_rounded_to_a_float_is_no_damage(self):
        reals = [argument for argument in self.arguments if argument.kind == FLOAT]
        for limit in ("minimum", "maximum"):
            cases = [(a, *numbers(a, [getattr(a.spec, limit)])) for a in reals]
            for chosen in rounds(cases):
                image = load(patch for _, patch in chosen)
                for argument, _ in chosen:
                    with self.subTest(argument=argument, limit=limit):
                        (effect,) = image.get_layer_by_name(argument.operation).get_filters()
                        value = effect.get_config().get_property(argument.key)
                        self.assertEqual(value, np.float32(getattr(argument.spec, limit)))

import contextlib

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from scipy import sparse

from autograder.sandbox.codec import MAX_BYTES, CodecError, Ref, decode, encode

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)
atoms = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text() | st.fractions()
values = st.recursive(
    atoms, lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(atoms, inner)
)
tags = st.sampled_from(
    ["numpy", "standard", "array", "objects", "dict", "set", "tuple", "integer", "stand_in", "<f8", "O"]
)
trees = st.recursive(
    tags | st.integers(-5, 2**62) | st.binary(max_size=16), lambda inner: st.lists(inner, max_size=6)
)


@quick
@given(values)
def test_data_comes_back_equal(value):
    back = decode(encode(value))
    assert back == value and type(back) is type(value)


@quick
@given(
    arrays.arrays(
        st.sampled_from(["f8", "f4", "i1", "u8", "?", "U3"]), arrays.array_shapes(min_dims=0, min_side=0)
    )
)
def test_arrays_keep_shape_type_and_values(array):
    back = decode(encode(array.T))
    np.testing.assert_array_equal(back, array.T, strict=True)
    assert back.flags.writeable


@quick
@given(trees.map(msgspec.msgpack.encode) | st.binary())
def test_any_bytes_give_data_or_a_codec_error(message):
    with contextlib.suppress(CodecError):
        encode(decode(message))


@pytest.mark.parametrize("layout", ["csr", "csc", "coo", "bsr", "dia", "dok", "lil"])
@pytest.mark.parametrize("family", ["matrix", "array"])
def test_sparse_matrices_keep_their_kind(layout, family):
    kind = getattr(sparse, f"{layout}_{family}")
    back = decode(encode(kind(np.array([[0, 2], [3, 0]]))))
    assert type(back) is kind and back.toarray().tolist() == [[0, 2], [3, 0]]


def test_numpy_numbers_and_strings_come_back_as_pythons():
    back = decode(encode([np.float32(0.5), np.int64(3), np.True_, np.str_("a"), np.longdouble(2)]))
    assert repr(back) == "[0.5, 3, True, 'a', 2.0]"


def test_a_generator_continues_its_stream():
    generator = np.random.default_rng(5)
    assert decode(encode(generator)).random() == generator.random()


def test_objects_stay_behind():
    assert decode(encode([object()], lambda thing: Ref(7))) == [Ref(7)]


def test_limits():
    (endless := []).append(endless)
    for value in (endless, np.zeros(MAX_BYTES // 8 + 1)):
        with pytest.raises(CodecError):
            encode(value)
    with pytest.raises(CodecError):
        decode(encode(sparse.coo_array((10**6, 10**6))))

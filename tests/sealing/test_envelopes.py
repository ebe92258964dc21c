import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kidoku.errors import BrokenSealError, InvalidInputError, UnknownFormatError
from kidoku.sealing.codes import Code, CodeKind, parse_code, server_address
from kidoku.sealing.envelopes import Place, seal, unseal
from kidoku.sealing.keyring import Keyring
from kidoku.sealing.keys import Key

keys = st.binary(min_size=32, max_size=32).map(Key)
ids = st.text("0123456789abcdef", max_size=4)
places = st.builds(Place, ids, st.sampled_from(["rows", "block"]), ids, st.integers(0, 3))


@given(keys, places, places, st.binary())
def test_an_envelope_opens_in_its_place_and_no_other(key, place, other, content):
    envelope = seal(key, place, content)
    assert unseal(key, place, envelope) == content
    assert envelope != seal(key, place, content)
    if other != place:
        with pytest.raises(BrokenSealError):
            unseal(key, other, envelope)


@given(keys, places, st.binary(), st.integers(0), st.integers(0, 7))
def test_any_flipped_bit_is_noticed(key, place, content, at, bit):
    envelope = bytearray(seal(key, place, content))
    envelope[at % len(envelope)] ^= 1 << bit
    with pytest.raises((BrokenSealError, UnknownFormatError)):
        unseal(key, place, bytes(envelope))


@given(keys, st.integers(16, 80), st.sampled_from("abcdefghijklmnopqrstuvwxyz0123456789"))
def test_a_mistyped_code_is_never_taken_for_another(key, at, letter):
    code = Code(CodeKind.SETUP, "https://kidoku.example", key).reveal()
    typed = code[:at] + letter + code[at + 1 :]
    if typed == code:
        assert parse_code(CodeKind.SETUP, typed).secret.reveal() == key.reveal()
    else:
        with pytest.raises(InvalidInputError, match="mistyped"):
            parse_code(CodeKind.SETUP, typed)


@pytest.mark.parametrize(
    "address", ["http://kidoku.example", "http://localhost@kidoku.example", "ftp://localhost"]
)
def test_plain_http_is_only_for_loopback(address):
    with pytest.raises(InvalidInputError, match="not HTTPS"):
        server_address(address)


def test_a_key_is_neither_printed_nor_pickled():
    keyring = Keyring.from_bytes("account", b"S" * 128)
    assert "SSS" not in repr(keyring)
    with pytest.raises(TypeError):
        pickle.dumps(keyring)

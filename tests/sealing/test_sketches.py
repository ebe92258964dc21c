import numpy as np
from datasketch import MinHash
from hypothesis import given
from hypothesis import strategies as st

from kidoku.reading.similarity import estimate
from kidoku.sealing.keys import Key
from kidoku.sealing.rows import SLOTS
from kidoku.sealing.sketches import Sketcher
from tests.prose import sentences

keys = st.binary(min_size=32, max_size=32).map(Key)
pages = st.lists(st.text(min_size=1, max_size=60), min_size=1, max_size=6)


def trigrams(text):
    return {f"  {text}  "[at : at + 3] for at in range(len(text) + 2)}


@given(keys, pages)
def test_minima_equal_datasketch_bit_for_bit(key, page):
    sketcher = Sketcher(key)
    hashes, starts = sketcher.trigram_sets(page)
    permutations = np.array([sketcher.multipliers, sketcher.offsets])
    sets = np.split(hashes, starts[1:])
    for text, own, minima in zip(page, sets, sketcher.minima(hashes, starts), strict=True):
        reference = MinHash(SLOTS, hashfunc=int, permutations=permutations, scheme="affine32")
        reference.update_batch(own)
        assert len(own) == len(trigrams(text))
        assert minima.tolist() == reference.hashvalues.tolist()


@given(keys, pages)
def test_a_row_does_not_depend_on_its_neighbours(key, page):
    sketcher = Sketcher(key)
    assert sketcher.rows(page).tobytes() == b"".join(sketcher.rows([t]).tobytes() for t in page)


def test_estimates_are_close_to_the_exact_cosine_and_unbiased():
    these = sentences(1000, seed=1)
    those = [
        a[: n % 90] + b[n % 70 :]
        for n, (a, b) in enumerate(zip(these, sentences(1000, 2), strict=True))
    ]
    sets = [(trigrams(a), trigrams(b)) for a, b in zip(these, those, strict=True)]
    exact = np.array([len(a & b) / np.sqrt(len(a) * len(b)) for a, b in sets])
    sketcher = Sketcher(Key(bytes(32)))
    error = estimate(sketcher.rows(these), sketcher.rows(those), "cosine") - exact
    assert abs(error.mean()) < 0.01
    assert error.std() < 0.06


def test_two_accounts_sketch_one_sentence_differently():
    page = sentences(200)
    one, other = (Sketcher(Key(bytes([n]) * 32)).rows(page) for n in (1, 2))
    assert estimate(one, other, "jaccard").mean() < 0.03
    assert not (one["digest"] == other["digest"]).any()

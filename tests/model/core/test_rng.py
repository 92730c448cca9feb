from collections import Counter

from model.core.rng import Rng


def test_the_stream_is_splitmix64():
    rng = Rng(0)
    assert [rng.next_int(), rng.next_int()] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_it_goes_on_from_a_kept_state():
    rng = Rng(5)
    rng.next_int()
    assert Rng(rng.state).next_int() == rng.next_int()


def test_streams_of_neighbouring_seeds_do_not_meet():
    assert len({Rng(seed, stream).next_int() for seed in range(30) for stream in range(30)}) == 900


def test_choices_are_even():
    rng = Rng(1)
    counts = Counter(rng.choice("abc") for _ in range(3000))
    assert all(900 < counts[letter] < 1100 for letter in "abc")

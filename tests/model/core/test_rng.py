from collections import Counter

from model.dice import Rng


def test_the_stream_is_splitmix64():
    dice = Rng(0)
    assert [dice.next_int(), dice.next_int()] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_it_goes_on_from_a_kept_state():
    dice = Rng(5)
    dice.next_int()
    assert Rng(dice.state).next_int() == dice.next_int()


def test_streams_of_neighbouring_seeds_do_not_meet():
    assert len({Rng(seed, stream).next_int() for seed in range(30) for stream in range(30)}) == 900


def test_choices_are_even():
    dice = Rng(1)
    counts = Counter(dice.choice("abc") for _ in range(3000))
    assert all(900 < counts[letter] < 1100 for letter in "abc")

import pytest

from tests.readers import READERS


@pytest.mark.parametrize("name", READERS)
def test_the_fuzzers_samples_are_read(name):
    """Or it would begin from refusals, and reach little."""
    read, samples = READERS[name]
    assert len([read(data) for data in samples()]) > 0

import pytest

from model.core.errors import Refused
from tests.support.readers import READERS


@pytest.mark.parametrize("name", READERS)
def test_the_fuzzers_samples_are_read_and_junk_is_not(name, monkeypatch):
    """Otherwise the fuzzer would begin from refusals, and reach little."""
    read, samples = READERS[name]
    samples, made = samples(), []
    monkeypatch.setattr(Refused, "__init__", lambda error, *why: made.append(why))

    def refusals(data):
        """A reader that offers its bytes to several parsers keeps their refusals to itself."""
        made.clear()
        read(data)
        return len(made)

    try:
        of_junk = refusals(b"\0junk")
    except Refused:
        of_junk = float("inf")
    assert samples
    assert [data[:60] for data in samples if refusals(data) >= of_junk] == []

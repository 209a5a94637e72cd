import re

import pytest

from extractors.lazy import lazy_pattern


def test_it_behaves_as_the_compiled_pattern():
    pattern = lazy_pattern("t(a)x", re.IGNORECASE)
    assert [pattern.search("a TAX")[1], pattern.search("tux"), pattern.sub("fee", "tax")] == ["A", None, "fee"]


def test_it_is_compiled_only_when_used():
    broken = lazy_pattern("(")
    assert broken.pattern == "("
    with pytest.raises(re.error):
        broken.search("")

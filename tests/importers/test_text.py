import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracker.engine.errors import BadInput
from tracker.importers.text import decode, tidy

TEXT = "name\nZoë “Ace” Müller\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_each_encoding_gives_the_same_text(encoding):
    assert decode(TEXT.encode(encoding)) == TEXT


@pytest.mark.parametrize("end", ["\r\n", "\r", "\r\r\n"])
def test_each_line_end_becomes_one(end):
    assert tidy(f"\ufeffa{end}{end}b{end}\x1a") == "a\n\nb\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04rest", "Save the sheet as CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + b"\x81" * 40, "not text"),
        (TEXT.encode("utf-16")[:-1], "not text"),
        (TEXT.encode() + "Renée\n".encode("cp1252"), "UTF-8, but line 3 is not"),
    ],
)
def test_what_is_not_sound_text_is_refused(data, cause):
    with pytest.raises(BadInput, match=cause):
        decode(data)


@given(st.binary(max_size=60))
def test_any_bytes_are_tidy_text_or_refused(data):
    try:
        text = decode(data)
    except BadInput:
        return
    assert not {"\r", "\0"} & set(text)

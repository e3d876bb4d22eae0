from hypothesis import given
from hypothesis import strategies as st

from kkgames.drawing.text_width import text_width, wrapped

texts, widths = st.text("il aWž東\n", max_size=60), st.integers(30, 200)


@given(texts, widths)
def test_wrapped_lines_fit_and_lose_no_letter(text, width):
    lines = wrapped(text, width, 12)
    assert all(text_width(line, 12) <= width for line in lines)
    assert "".join(lines).replace(" ", "") == "".join(text.split())


@given(texts, widths)
def test_a_text_that_is_cut_short_fits_and_shows_that_it_is(text, width):
    lines = wrapped(text, width, 12, most_lines=2)
    assert len(lines) <= 2
    assert all(text_width(line, 12) <= width for line in lines)
    assert "".join(lines).endswith("…") == (len(wrapped(text, width, 12)) > 2)

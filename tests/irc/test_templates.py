import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.irc.templates import FORMATTING, check, render

_SOUP = st.lists(st.sampled_from([*"#$@!{}%, é\n", "word", "red", "#{word}", "bold"])).map("".join)


@pytest.mark.parametrize(
    ("template", "output"),
    [
        ("#{word}", "sky"),
        ("${HOME}", "/home/jean"),
        ("[#{unknown}${PARLOUR_UNKNOWN}#{}]", "[]"),
        ("%%", "%"),
        ("##{word}", "#{word}"),
        ("###{word}", "#sky"),
        ("!! a@@b $$", "! a@b $"),
        ("#{word}! a@b $1 #2 {}", "sky! a@b $1 #2 {}"),
        ("!{echo hi}", "!{echo hi}"),
        ("@{red}1", "\x03041"),
        ("@{red,blue}", "\x0304,02"),
        ("@{white,black,bold,underline}", "\x0300,01\x02\x1f"),
        ("@{default,default,italic,strike,underline2,reverse,reset}", "\x1d\x1e\x1f\x16\x0f"),
        ("@{,,bold}", "\x02"),
        ("@{,lightgrey}", "\x0399,15"),
        ("@{Red, default, bold}", "\x0304\x02"),
        ("@{}", "\x0f"),
    ],
)
def test_the_language(monkeypatch, template, output):
    monkeypatch.setenv("HOME", "/home/jean")
    assert render(template, {"word": "sky"}) == output


def test_the_date():
    assert render("é %Y", {}) == f"é {time.localtime().tm_year}"


def test_the_colours_are_in_the_order_of_their_numbers():
    names = (
        "white black blue green red brown purple orange yellow lightgreen cyan lightcyan lightblue pink grey"
    )
    for number, name in enumerate([*names.split(), "lightgrey"]):
        assert render(f"@{{{name}}}", {}) == f"\x03{number:02}"


@pytest.mark.parametrize("template", ["#{word", "${HOME", "@{red", "!{echo", "#{word and #{letter}"])
def test_an_unclosed_brace_is_reported(template):
    with pytest.raises(ValueError, match="is not closed"):
        check(template)


@settings(derandomize=True, deadline=None)
@given(st.one_of(_SOUP, st.sampled_from(["${HOME}", "%Y", "#{word}"])))
def test_a_value_is_never_expanded(value):
    assert render("<#{word}>", {"word": value}) == f"<{value}>"


@settings(derandomize=True, deadline=None)
@given(_SOUP)
def test_doubling_the_signs_quotes_any_text(text):
    assert render("".join(c * 2 if c in "#$@!%" else c for c in text), {}) == text


@settings(derandomize=True, deadline=None, max_examples=300)
@given(_SOUP)
def test_a_template_is_refused_when_loaded_or_always_renders(template):
    try:
        check(template)
    except ValueError:
        assert "{" in template
    else:
        assert "\x03" not in FORMATTING.sub("", render(template, {"word": "#{"}))

import pytest

from club.common.addresses import own_path


@pytest.mark.parametrize("path", ["/", "/c/riverside?name=Eva N", "/a//b", "/?next=//b.example"])
def test_a_path_on_this_site_is_followed(path):
    assert own_path(path) == path


@pytest.mark.parametrize(
    "text",
    [
        "",
        "a",
        "https://b.example",
        "//b.example",
        "///b.example",
        "/\\b.example",
        "/\t/b.example",
        " //b.example",
        "/\n",
    ],
)
def test_what_a_browser_could_take_for_another_site_is_not(text):
    assert own_path(text) is None

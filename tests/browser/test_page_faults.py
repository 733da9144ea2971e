"""The check that the other browser tests hold their pages up to."""

from tests.support.browser import page_faults

PAGE = """<!doctype html><html lang="en"><title>Fading</title>
<style>
  p {{ color: black; background: #eee; transition: background 60s steps(1, end) }}
  @media (prefers-color-scheme: dark) {{ p {{ color: white; background: {dark} }} }}
</style>
<main><h1>Fading</h1><p>Drop a file here</p></main>"""


def faults_after_turning_dark(page, *, dark):
    page.set_content(PAGE.format(dark=dark))
    assert page_faults(page) == []
    page.emulate_media(color_scheme="dark")
    return [fault.split(":")[0] for fault in page_faults(page)]


def test_colours_are_judged_once_they_have_faded_in(page):
    assert faults_after_turning_dark(page, dark="black") == []


def test_colours_that_end_up_too_alike_are_a_fault(page):
    assert faults_after_turning_dark(page, dark="silver") == ["color-contrast"]

"""The wheel's compile step, with the compiler itself replaced by its exit status."""

import subprocess
import sys
from pathlib import Path

import pytest

import hatch_build

ROOT = Path(hatch_build.__file__).parent


@pytest.fixture
def build(monkeypatch, tmp_path):
    """Run the hook, and return the wheel's build data and the setup scripts that were run."""
    (tmp_path / "poker").mkdir()
    (tmp_path / "Python.h").touch()
    monkeypatch.setattr(hatch_build.sysconfig, "get_path", lambda name: tmp_path)

    def run(*, status=0, version="standard", **environment):
        defaults = {"CC": sys.executable, "BURNCARD_COMPILE": "", "BURNCARD_COMPILE_LEVEL": ""}
        for name, value in (defaults | environment).items():
            monkeypatch.setenv(name, value)
        scripts, data = [], {"force_include": {}, "pure_python": True}

        def compiler(command, **options):
            scripts.append(command[2])
            return subprocess.CompletedProcess(command, status, "", "deck.py: error")

        monkeypatch.setattr(hatch_build.subprocess, "run", compiler)
        hook = hatch_build.CompileHook(str(tmp_path), {}, None, None, str(tmp_path), "wheel")
        try:
            hook.initialize(version, data)
        finally:
            hook.finalize(version, data, "")
        return data, scripts

    return run


@pytest.mark.parametrize("trouble", [{"status": 1}, {"CC": "no-such-compiler"}])
def test_a_wheel_that_cannot_be_compiled_is_plain_python(build, trouble):
    data, _ = build(**trouble)

    assert data["pure_python"]


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [({"status": 1}, "deck.py: error"), ({"CC": "no-such-compiler"}, "a C compiler")],
)
def test_a_required_compile_that_fails_stops_the_build(build, trouble, cause):
    with pytest.raises(hatch_build.CompileFailed, match=cause):
        build(BURNCARD_COMPILE="required", **trouble)


def test_an_editable_install_is_never_compiled(build):
    _, scripts = build(version="editable", BURNCARD_COMPILE="required")

    assert scripts == []


@pytest.mark.parametrize(("asked", "level"), [("", "2"), ("0", "0")])
def test_the_optimisation_level_reaches_the_compiler(build, asked, level):
    data, [script] = build(BURNCARD_COMPILE_LEVEL=asked)

    assert f"opt_level='{level}'" in script
    assert not data["pure_python"]


def test_every_module_to_be_compiled_exists():
    paths = [ROOT / "poker" / f"{module}.py" for module in hatch_build.HOT_MODULES]

    assert [path for path in paths if not path.exists()] == []

"""`burncard init` and `burncard reset-link`, beside a running server."""

from urllib.parse import urlsplit


def test_init_prints_a_working_token_last_and_can_be_run_again(server):
    runs = [server.run("init", "--club", "init-twice", "--manager", "Iva") for _ in range(2)]
    tokens = {run.stdout.splitlines()[-1] for run in runs}

    assert len(tokens) == 2
    for token in tokens:
        with server.api(token) as api:
            (club,) = api.get("/me").json()["clubs"]
        assert (club["slug"], club["name"], club["role"]) == ("init-twice", "Init Twice", "manager")
    link = server.run("reset-link", "iva").stdout.strip()
    assert "Iva" in server.get(urlsplit(link).path).text


def test_a_refused_init_leaves_no_account_behind(server):
    init = server.run("init", "--club", "no spaces", "--manager", "Half Made", check=False)
    reset = server.run("reset-link", "Half Made", check=False)

    assert (init.returncode, init.stdout) == (1, "")
    assert init.stderr.startswith("Error: A slug is")
    assert (reset.returncode, reset.stderr) == (
        1,
        "Error: There is no account named 'Half Made'.\n",
    )

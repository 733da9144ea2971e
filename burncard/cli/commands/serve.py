"""`burncard serve` runs the web server."""

import socket

import click

from burncard.cli.django_setup import DEFAULT_PORT, django_running


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets others in.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="0 takes any free port.",
)
@click.option("--demo", is_flag=True, help="Add a public demo club, if it is not there yet.")
def command(host: str, port: int, demo: bool) -> None:
    """Run the web server and, without REDIS_URL, the worker."""
    with _bind(host, port) as listener, django_running():
        from burncard.server.web_server import serve

        serve(listener, demo=demo)


def _bind(host: str, port: int) -> socket.socket:
    """Return a socket bound to the address. Do it first, to report a port in use at once."""
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(
            host, port, type=socket.SOCK_STREAM
        )[0]
        # With the protocol named, asyncio turns Nagle's algorithm off for each connection.
        listener = socket.socket(family, kind, protocol)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
    except (OSError, UnicodeError) as error:
        raise click.ClickException(
            f"Cannot listen on {host}, port {port}: {error}. Choose with --host and --port."
        ) from error
    return listener

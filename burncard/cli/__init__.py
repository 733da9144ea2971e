"""The `burncard` command. Each module of burncard.cli.commands holds one subcommand, `command`."""

import pkgutil
from importlib import import_module

import click

from burncard.cli import commands
from burncard.cli.gc_tuning import collect_garbage_rarely


class LazyGroup(click.Group):
    """Imports only the subcommand that is asked for, so that `check` starts without Django."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules(commands.__path__)
        return sorted(module.name.replace("_", "-") for module in modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = import_module(f"{commands.__name__}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        command.name = cmd_name
        return command


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="burncard")
def main() -> None:
    """A poker club's book of record."""
    collect_garbage_rarely()

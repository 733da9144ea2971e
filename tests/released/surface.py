"""Describes all that a program may rely on: routes, commands, tasks and importable names."""

import json
from importlib import import_module
from pathlib import Path

import click
from django.apps import apps

from api.docs import document
from api.json import dumps
from burncard.celery import app, import_tasks
from burncard.cli import main


def released(version, part):
    """Load one part of a release's surface, as it was saved on the day of the release."""
    return json.loads(Path(__file__).with_name(version).joinpath(f"{part}.json").read_text())


def openapi():
    return json.loads(dumps(document()))


def commands():
    context = click.Context(main)
    found = {name: main.get_command(context, name) for name in main.list_commands(context)}
    return {name: _command(command) for name, command in {"": main, **found}.items()}


def _command(command):
    described = {"arguments": [], "options": {}}
    for parameter in command.params:
        info = json.loads(json.dumps(parameter.to_info_dict(), default=str))
        kept = {key: info.get(key) for key in ("required", "nargs", "multiple", "default")}
        kept |= {"is_flag": bool(info.get("is_flag")), "choices": info["type"].get("choices", [])}
        if isinstance(parameter, click.Argument):
            described["arguments"].append(kept)
        else:
            described["options"] |= dict.fromkeys([*info["opts"], *info["secondary_opts"]], kept)
    return described


def names():
    """List the names that queued messages, databases and backups hold."""
    import_module("burncard.urls")
    import_tasks()
    return {
        "tasks": sorted(name for name in app.tasks if not name.startswith("celery.")),
        "tables": sorted(model._meta.db_table for model in apps.get_models()),
        "apps": sorted(config.label for config in apps.get_app_configs() if config.models),
    }

"""Describes and builds the tables as a set of migrations leaves them, whatever today's models."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from django.db import connection, models
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from burncard.db.migrating import DJANGOS_OWN, applied_migrations, apply_migrations

Model: TypeAlias = type[models.Model]


def models_at(migrations: Iterable[str]) -> dict[str, Model]:
    """Return Burncard's models as these migrations leave them, by label such as `hands.hand`."""
    apps = MigrationLoader(None).project_state(_keys(migrations)).apps
    return {
        model._meta.label_lower: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label not in DJANGOS_OWN
        and model._meta.managed
        and not model._meta.proxy
    }


def stored_fields(model: Model) -> "dict[str, models.Field[Any, Any]]":
    """Return the fields that are written to the model's table, by attribute name."""
    return {each.attname: each for each in model._meta.local_concrete_fields if not each.generated}


def shape_empty_database(migrations: set[str]) -> None:
    """Leave exactly these migrations applied. Going back may not be possible, so start afresh."""
    applied = applied_migrations()
    if not applied <= migrations:
        with connection.schema_editor() as editor:
            for model in models_at(applied).values():
                if not model._meta.auto_created:
                    editor.delete_model(model)
            MigrationRecorder(connection).migration_qs.exclude(app__in=DJANGOS_OWN).delete()
    executor = MigrationExecutor(connection)
    graph, done = executor.loader.graph, executor.loader.applied_migrations
    due = dict.fromkeys(key for target in _keys(migrations) for key in graph.forwards_plan(target))
    missing = [executor.loader.get_migration(*key) for key in due if key not in done]
    apply_migrations(executor, missing)


def _keys(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(app, name) for app, _, name in (each.partition(".") for each in sorted(names))]

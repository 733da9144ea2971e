"""Makes the Celery app that tasks are sent through."""

from celery import Celery
from django.apps import apps


def make_app() -> Celery:
    """Return a new Celery app, configured from Django's settings."""
    # Celery's Django fixup would put the current folder first on the import path.
    app = Celery("burncard", fixups=[])
    app.config_from_object("django.conf:settings", namespace="CELERY")
    return app


app = make_app()
# Request threads have no current app of their own.
app.set_default()


def import_tasks() -> None:
    """Import every app's `tasks` module, which registers its tasks and sweeps."""
    app.autodiscover_tasks([each.name for each in apps.get_app_configs()], force=True)

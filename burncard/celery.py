"""The Celery app."""

from celery import Celery


def make_app() -> Celery:
    # Celery's Django fixup would put the current folder first on the import path.
    app = Celery("burncard", fixups=[])
    app.config_from_object("django.conf:settings", namespace="CELERY")
    return app


app = make_app()
# Request threads have no current app of their own.
app.set_default()

"""The Celery app. Each Django app's `tasks` module is found by name."""

from celery import Celery


def make_app() -> Celery:
    app = Celery("burncard")
    app.config_from_object("django.conf:settings", namespace="CELERY")
    app.autodiscover_tasks()
    return app


app = make_app()
# Request threads have no current app of their own.
app.set_default()

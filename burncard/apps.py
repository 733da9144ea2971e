"""Registers this package as a Django app, for its static files and its task."""

from importlib import import_module

from django.apps import AppConfig


class BurncardConfig(AppConfig):
    name = "burncard"

    def ready(self) -> None:
        # Not in the package's __init__, as is usual: `burncard check` must not load Celery.
        import_module("burncard.celery")

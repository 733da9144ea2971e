"""Runs Celery's workers, which rests on Celery's internals, and reports that they are alive."""

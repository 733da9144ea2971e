"""Reaches the `on_commit` hooks of a test's transaction, which never commits.

Django's `captureOnCommitCallbacks` loses its place when a savepoint is rolled back, so these use
the connection's private list. test_django_internals.py fails if that list changes.
"""

from django.db import connection


def run_commit_hooks():
    """Run each waiting hook once, with any that it adds."""
    while connection.run_on_commit:
        _savepoints, hook, _robust = connection.run_on_commit.pop(0)
        hook()


def drop_commit_hooks():
    """Forget the waiting hooks, as a crash just after the commit would."""
    connection.run_on_commit.clear()

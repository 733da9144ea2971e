"""Records what is asked of the database."""

from contextlib import contextmanager

from django.db import connection


@contextmanager
def recorded_queries():
    """Yield a list that gains the SQL of each query run in the block, without its parameters."""
    statements = []

    def record(execute, sql, params, many, context):
        statements.append(sql)
        return execute(sql, params, many, context)

    with connection.execute_wrapper(record):
        yield statements

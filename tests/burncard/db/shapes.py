"""Reads a site's columns, constraints and indexes, in a form that ignores their order."""

_OF_POSTGRESQL = """
SELECT table_name::text, concat_ws(' ', column_name, data_type, character_maximum_length,
    is_nullable, column_default, is_identity, generation_expression)
FROM information_schema.columns WHERE table_schema = 'public'
UNION ALL SELECT conrelid::regclass::text, pg_get_constraintdef(oid)
FROM pg_constraint WHERE connamespace = 'public'::regnamespace
UNION ALL SELECT tablename::text, indexdef FROM pg_indexes WHERE schemaname = 'public'
"""


def shape_of(site):
    if "DATABASE_URL" in site.env:
        return set(site.sql(_OF_POSTGRESQL))
    shape = set()
    for kind, name, sql in site.sql("SELECT type, name, sql FROM sqlite_master WHERE sql NOT NULL"):
        columns, _, options = sql.partition("(")[2].rpartition(")")
        parts = [*columns.split(", "), options] if kind == "table" else [sql]
        shape |= {(name, part) for part in parts}
    return shape

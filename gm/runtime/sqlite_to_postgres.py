"""Copying a whole site from SQLite into PostgreSQL.

Not with dumpdata and loaddata, which round times to milliseconds and skip what a default manager hides.
"""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg
from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import JSONField, Model, TextField
from django.db.models.functions import Cast
from django.db.utils import ConnectionHandler

from gm.models import Game, User
from gm.settings.environment import sqlite

_SOURCE = "source"


def move(path: Path) -> None:
    """Into the default database: every row or none. The file is left as it was."""
    _refuse_unless_empty()
    with _copy_of(path) as source:
        _migrate_source(source, path)
        with transaction.atomic():
            _migrate(connection)
            _replace_rows()


def _models() -> list[type[Model]]:
    return apps.get_models(include_auto_created=True)


def _refuse_unless_empty() -> None:
    """A site that was started but never got its first GM counts as empty."""
    tables = set(connection.introspection.table_names())
    if foreign := sorted(tables - {model._meta.db_table for model in _models()} - {"django_migrations"}):
        raise CommandError(f"The PostgreSQL database is not empty: it has the table {foreign[0]}.")
    for model, rows in ((User, "accounts"), (Game, "games")):
        if model._meta.db_table in tables and model.objects.exists():
            raise CommandError(f"The PostgreSQL database is not empty: it has {rows}.")


@contextmanager
def _copy_of(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A copy that may be migrated. The original stays locked, so that no order is saved and left behind."""
    with (
        tempfile.TemporaryDirectory(dir=path.parent, prefix="unfinished-") as folder,
        closing(sqlite3.connect(path, timeout=1, isolation_level=None)) as original,
    ):
        try:
            # In this mode the lock outlasts the transaction, and is refused while others have the file open.
            original.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
            with closing(sqlite3.connect(Path(folder, "copy"))) as copy:
                original.backup(copy)
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise CommandError(f"{path} is in use. Stop the site first.") from None
            raise CommandError(f"Cannot read {path}: {error}.") from None
        handler = ConnectionHandler({"default": {}, _SOURCE: sqlite(Path(folder, "copy"))})
        with closing(handler[_SOURCE]) as source:
            connections[_SOURCE] = source
            try:
                yield source
            finally:
                del connections[_SOURCE]


def _migrate_source(source: BaseDatabaseWrapper, path: Path) -> None:
    loader = MigrationExecutor(source).loader
    if not any(app == "gm" for app, _name in loader.applied_migrations):
        raise CommandError(f"{path} holds no site.")
    if loader.applied_migrations.keys() - loader.graph.nodes.keys():
        raise CommandError(f"{path} is from a later version of Death Note GM. Upgrade this one.")
    # Our data migrations read and write the default database, whichever one is being migrated.
    target, connections["default"] = connections["default"], source
    try:
        _migrate(source)
    finally:
        connections["default"] = target


def _migrate(database: BaseDatabaseWrapper) -> None:
    executor = MigrationExecutor(database)
    if plan := executor.migration_plan(targets := executor.loader.graph.leaf_nodes()):
        executor.migrate(targets, plan)


def _replace_rows() -> None:
    tables = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in _models())
    with connection.cursor() as cursor:
        # Asked again under the lock: a site that runs on this database may have got its first GM since.
        cursor.execute(f"LOCK {tables}")
        _refuse_unless_empty()
        cursor.execute(f"TRUNCATE {tables}")
        for model in _models():
            _copy_rows(model)
        for statement in connection.ops.sequence_reset_sql(no_style(), _models()):
            cursor.execute(statement)
        cursor.execute(f"ANALYZE {tables}")


def _copy_rows(model: type[Model]) -> None:
    """Copy the tables in any order, since foreign keys are checked only at the commit."""
    quote, table, fields = connection.ops.quote_name, model._meta.db_table, model._meta.concrete_fields
    columns = ", ".join(quote(str(field.column)) for field in fields)
    # JSON goes as its text, which also keeps its null apart from SQL's.
    values = [
        Cast(each.name, TextField()) if isinstance(each, JSONField) else each.attname for each in fields
    ]
    rows = model._base_manager.using(_SOURCE).order_by("pk").values_list(*values)
    try:
        with (
            connection.cursor() as cursor,
            cursor.copy(f"COPY {quote(table)} ({columns}) FROM STDIN") as copy,
        ):
            for row in rows.iterator(chunk_size=100):
                copy.write_row(row)
    except (psycopg.Error, DatabaseError) as error:
        raise CommandError(f"Cannot move the table {table}: {str(error).strip()}") from None

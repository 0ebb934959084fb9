"""A new site gets its tables from the models, and an upgraded one from the migrations. They must agree."""

import json
import subprocess
import sys

import pytest

from tests.site import Site

DESCRIBE = """
import json, sys, django
django.setup()
from django.core.management import call_command
from django.core.management.commands.migrate import Command as Stock
from django.db import connection

call_command(Stock() if sys.argv[1] == "stock" else "migrate", verbosity=0)
look, found = connection.introspection, []
with connection.cursor() as cursor:
    for table in look.table_names():
        for column in look.get_table_description(cursor, table):
            found.append([table, column.name, column.type_code, column.null_ok, column.default])
        for each in look.get_constraints(cursor, table).values():
            kinds = [name for name in ("primary_key", "unique", "check") if each[name]]
            found.append([table, each["columns"], kinds, each["foreign_key"]])
        cursor.execute(f"SELECT count(*) FROM {table}")
        found.append([table, "rows", cursor.fetchone()[0]])
    cursor.execute("SELECT sql FROM sqlite_master WHERE type = 'trigger'")
    found += cursor.fetchall()
print(json.dumps(sorted({json.dumps(each) for each in found})))
"""


@pytest.mark.lengthy
def test_a_new_database_is_what_the_migrations_would_have_made(tmp_path):
    def described(way):
        environment = Site(tmp_path / way).environment | {"DJANGO_SETTINGS_MODULE": "fifsite.settings"}
        return json.loads(subprocess.check_output([sys.executable, "-c", DESCRIBE, way], env=environment))

    created, migrated = described("ours"), described("stock")
    assert any("transfer_applied" in each for each in created)
    assert sorted(set(created) ^ set(migrated)) == []

"""What the database itself does to transfers.

SQLite drops a table's triggers when a migration rebuilds it, so a migration that alters `Account` or
`Transfer` must call `drop` before and `create` after.
"""

from typing import Any

_KEEPS_BALANCE = "kind NOT IN ('ticket_supply', 'backing', 'token_supply', 'mw_supply')"
_APPLY = f"""
    UPDATE wallet_account SET balance = balance - NEW.units WHERE id = NEW.source_id AND {_KEEPS_BALANCE};
    UPDATE wallet_account SET balance = balance + NEW.units WHERE id = NEW.target_id AND {_KEEPS_BALANCE};
"""
_REFUSAL = "'The ledger is never changed. A correction is a new transfer.'"
_FROZEN = {
    "transfer_not_updated": "UPDATE ON wallet_transfer",
    "transfer_not_deleted": "DELETE ON wallet_transfer",
    "account_not_renamed": "UPDATE OF kind, address, label ON wallet_account",
}

CREATE = {
    "sqlite": [
        f"CREATE TRIGGER transfer_applied AFTER INSERT ON wallet_transfer BEGIN {_APPLY} END",
        *(
            f"CREATE TRIGGER {name} BEFORE {event} BEGIN SELECT RAISE(ABORT, {_REFUSAL}); END"
            for name, event in _FROZEN.items()
        ),
    ],
    "postgresql": [
        f"CREATE FUNCTION ledger_apply() RETURNS trigger AS $$ BEGIN {_APPLY} RETURN NULL; END $$ LANGUAGE "
        "plpgsql",
        "CREATE FUNCTION ledger_refuse() RETURNS trigger AS $$ BEGIN "
        f"RAISE integrity_constraint_violation USING MESSAGE = {_REFUSAL}; END $$ LANGUAGE plpgsql",
        "CREATE TRIGGER transfer_applied AFTER INSERT ON wallet_transfer FOR EACH ROW EXECUTE FUNCTION "
        "ledger_apply()",
        "CREATE TRIGGER transfer_not_truncated BEFORE TRUNCATE ON wallet_transfer EXECUTE FUNCTION "
        "ledger_refuse()",
        *(
            f"CREATE TRIGGER {name} BEFORE {event} FOR EACH ROW EXECUTE FUNCTION ledger_refuse()"
            for name, event in _FROZEN.items()
        ),
    ],
}
DROP = {
    "sqlite": [f"DROP TRIGGER {name}" for name in ("transfer_applied", *_FROZEN)],
    "postgresql": ["DROP FUNCTION ledger_apply, ledger_refuse CASCADE"],
}


def create(apps: Any, schema_editor: Any) -> None:
    for statement in CREATE[schema_editor.connection.vendor]:
        schema_editor.execute(statement, None)


def drop(apps: Any, schema_editor: Any) -> None:
    for statement in DROP[schema_editor.connection.vendor]:
        schema_editor.execute(statement, None)

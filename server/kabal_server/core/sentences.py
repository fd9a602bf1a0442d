"""The English of what the server tells only its operator. What it sends to clients is in `kabal_protocol`."""

from typing import Final

OPERATOR_SENTENCES: Final = {
    "bad_data_folder.empty": "There is no kabal database in {folder}. Name its folder with --data.",
    "bad_data_folder.unusable": "Cannot use {folder} as the data folder: {cause}.",
    "bad_data_folder.used": "{folder} holds a database already. Restore into a new folder.",
    "bad_database.address": "Cannot connect to PostgreSQL: its address is malformed.",
    "bad_database.connect": "Cannot connect to PostgreSQL: {cause}.",
    "bad_database.no_answer": "Cannot connect to PostgreSQL: no answer.",
    "bad_database.not_a_backup": "{file} is not a kabal backup.",
    "bad_database.not_moved": "Nothing was moved, because PostgreSQL refused: {cause}.",
    "bad_database.old_sqlite": "kabal needs SQLite 3.35 or later; this Python has {version}.",
    "bad_database.older_nodes": (
        "Nodes of an older release are running on this database, and cannot run beside this one. "
        "Stop them all, and then start the new ones. Nothing was changed."
    ),
    "bad_database.open": "Cannot open the database {file}: {cause}.",
    "bad_database.pooled": (
        "PostgreSQL is behind a pooler that shares sessions. Connect directly, or give PgBouncer pool_mode = session."
    ),
    "bad_database.set_up": "Cannot set up the PostgreSQL database: {cause}.",
    "bad_database.used": "That PostgreSQL database has been used. Move into a new, empty one.",
    "bad_database.write": "Cannot write to the database {file}: {cause}.",
    "bad_redis": "Cannot use Redis: {cause}",
    "bad_redis.address": "The Redis address is malformed. It starts with redis:// or rediss://.",
    "bad_redis.cluster": "Cannot use Redis: it is in cluster mode. Give the address of one that is not.",
    "bad_redis.read_only": "Cannot use Redis: it is a read-only replica. Give the address of its primary.",
    "bad_redis.subscribe": "Cannot use Redis: it does not let us subscribe",
    "bad_settings.cluster": "A cluster's node needs both --database and --redis; a single server, neither.",
    "cannot_listen": "Cannot listen on {host} port {port}: {cause}.",
    "cannot_save.backup": "Cannot save {file}: {cause}.",
    "cannot_save.backup_exists": "{file} exists already. Choose another name.",
    "data_in_use": "Another kabal server is using {folder}. Stop it, or choose another --data.",
    "data_in_use.older_server": (
        "A server of an older release is running on {folder}. Restart it with this release first. Nothing was changed."
    ),
    "newer_database": (
        "{database} was written by a later release of kabal (schema {found}; this one knows up to {known}). "
        "Upgrade kabal. The database has not been changed."
    ),
    "port_in_use": "Something else is listening on {host} port {port}. Choose another --port.",
}

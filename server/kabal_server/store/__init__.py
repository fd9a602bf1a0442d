"""The store on SQLite and on PostgreSQL, and their migrations. `core/database.py` is the interface that both give."""

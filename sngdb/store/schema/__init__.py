"""The tables of a database file. Migrations build them, and a test holds the two equal.

No table has a key or an index: they would make the file five times larger, and foreign keys block
deletes in DuckDB. Tests check uniqueness.
"""

from sngdb.store.schema import corpora, derived, models, parses, systems
from sngdb.store.schema.columns import metadata

__all__ = ["corpora", "derived", "metadata", "models", "parses", "systems"]

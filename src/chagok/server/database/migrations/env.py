"""Alembic runs this file to migrate. `engine.upgrade` has begun the transaction, and ends it."""

from alembic import context

context.configure(**context.config.attributes)
context.run_migrations()

import uuid
from contextlib import asynccontextmanager

from bot.store.database import create_engine, database_url


@asynccontextmanager
async def scratch_database(folder, postgres=None):
    """The URL of an empty database: on the PostgreSQL server given, or else an SQLite file in `folder`."""
    if not postgres:
        yield f"sqlite:///{folder / 'dgbot.db'}"
        return
    name = f"test_{uuid.uuid4().hex}"
    engine = create_engine(database_url(postgres)).execution_options(isolation_level="AUTOCOMMIT")
    async with engine.connect() as connection:
        await connection.exec_driver_sql(f"CREATE DATABASE {name}")
    await engine.dispose()
    try:
        yield engine.url.set(database=name).render_as_string(hide_password=False)
    finally:
        async with engine.connect() as connection:
            await connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
        await engine.dispose()

"""The coordinator's database. Append migrations; never edit one that was released."""

MIGRATIONS = (
    """
    CREATE TABLE jobs (
        id TEXT PRIMARY KEY, fleet TEXT NOT NULL, spec BLOB NOT NULL, submitted_at TEXT NOT NULL
    );
    CREATE TABLE runs (
        id TEXT PRIMARY KEY, job_id TEXT NOT NULL REFERENCES jobs, parent_id TEXT,
        key TEXT NOT NULL, machine TEXT NOT NULL, zone TEXT NOT NULL, slug TEXT NOT NULL,
        budget INTEGER NOT NULL, memory TEXT NOT NULL,
        status TEXT NOT NULL DEFAULT 'running', state BLOB, delivery BLOB
    );
    CREATE INDEX runs_by_job ON runs (job_id);
    CREATE TABLE tasks (
        id TEXT PRIMARY KEY, run_id TEXT NOT NULL REFERENCES runs, task BLOB NOT NULL,
        attempts INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX tasks_by_run ON tasks (run_id);
    CREATE TABLE parts (run_id TEXT, name TEXT, data BLOB NOT NULL, PRIMARY KEY (run_id, name));
    CREATE TABLE events (
        id INTEGER PRIMARY KEY, job_id TEXT NOT NULL, event BLOB NOT NULL,
        published INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX unpublished_events ON events (id) WHERE NOT published;
    CREATE TABLE memories (name TEXT PRIMARY KEY, data BLOB NOT NULL);

    CREATE TABLE charges (
        lease_id TEXT PRIMARY KEY, run_id TEXT NOT NULL REFERENCES runs, endpoint TEXT NOT NULL,
        request_hash TEXT NOT NULL, status TEXT NOT NULL, tokens INTEGER NOT NULL, deadline REAL
    );
    CREATE INDEX charges_by_run ON charges (run_id);
    CREATE INDEX open_charges ON charges (endpoint) WHERE status = 'open';
    CREATE TABLE answers (
        request_hash TEXT PRIMARY KEY, answer BLOB NOT NULL, price INTEGER NOT NULL
    );
    CREATE TABLE barred (job_id TEXT, endpoint TEXT, PRIMARY KEY (job_id, endpoint));
    """,
)

/** Entry N takes the store from format N to format N + 1. A released entry never changes. */
export const migrations = [
  `CREATE TABLE plans (
     id TEXT PRIMARY KEY,
     path TEXT NOT NULL UNIQUE,
     root TEXT NOT NULL,
     kept INTEGER NOT NULL DEFAULT 0,
     standing TEXT,
     seen_at INTEGER NOT NULL,
     gone_at INTEGER,
     text_hash TEXT,
     identity TEXT
   );
   CREATE INDEX plans_by_root ON plans (root);
   CREATE TABLE updates (id INTEGER PRIMARY KEY, plan TEXT NOT NULL, room TEXT NOT NULL, data BLOB NOT NULL);
   CREATE INDEX updates_by_room ON updates (plan, room);
   CREATE TABLE versions (
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     plan TEXT NOT NULL,
     at INTEGER NOT NULL,
     cause TEXT NOT NULL,
     text_hash TEXT NOT NULL,
     source_hash TEXT NOT NULL
   );
   CREATE INDEX versions_by_plan ON versions (plan);
   CREATE TABLE sources (plan TEXT NOT NULL, hash TEXT NOT NULL, data BLOB NOT NULL, PRIMARY KEY (plan, hash));
   CREATE TABLE writes (
     id INTEGER PRIMARY KEY,
     plan TEXT NOT NULL,
     at INTEGER NOT NULL,
     writer TEXT NOT NULL,
     hash_before TEXT NOT NULL,
     data BLOB NOT NULL,
     checkpoint BLOB
   );
   CREATE INDEX writes_by_plan ON writes (plan);
   CREATE TABLE records (kind TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (kind, key));`,

  // A path may have parked reviews beside its present one, and SQLite cannot drop a column's UNIQUE in place.
  `ALTER TABLE plans RENAME TO old_plans;
   CREATE TABLE plans (
     id TEXT PRIMARY KEY,
     path TEXT NOT NULL,
     root TEXT NOT NULL,
     kept INTEGER NOT NULL DEFAULT 0,
     standing TEXT,
     seen_at INTEGER NOT NULL,
     gone_at INTEGER,
     text_hash TEXT,
     identity TEXT,
     parked_at INTEGER,
     unsent INTEGER NOT NULL DEFAULT 0
   );
   INSERT INTO plans SELECT *, NULL,
     coalesce(standing ->> 'verdict', '') NOT IN ('approve', 'deny')
       AND (standing IS NOT NULL OR (SELECT count(*) FROM updates WHERE plan = old_plans.id) > 1)
     FROM old_plans;
   DROP TABLE old_plans;
   CREATE INDEX plans_by_root ON plans (root);
   CREATE INDEX plans_by_path ON plans (path);
   CREATE UNIQUE INDEX present_plans ON plans (path) WHERE parked_at IS NULL;`,
]

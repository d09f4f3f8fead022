MATCH (migration:Migration)
RETURN coalesce(max(migration.number), 0) AS version

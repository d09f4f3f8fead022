MERGE (migration:Migration {number: toInteger($number)})
ON CREATE SET migration.name = $name, migration.appliedAt = datetime()

// A row for each entry, since the driver is slow to read one long row.
MATCH (dataset:Dataset {name: $dataset})
UNWIND dataset.importMemory AS entry
RETURN entry

MATCH (dataset:Dataset {name: $dataset}) WHERE dataset.importMemory IS NOT NULL
SET dataset.importMemory = $memory

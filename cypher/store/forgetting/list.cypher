MATCH (dataset:Dataset {name: $dataset, hidden: false})
RETURN dataset.secretCheck AS secretCheck,
  COLLECT { MATCH (forgotten:Forgotten {dataset: $dataset}) WHERE forgotten.hash IS NOT NULL RETURN forgotten.hash } AS hashes

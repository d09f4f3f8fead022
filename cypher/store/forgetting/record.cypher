MATCH (dataset:Dataset {name: $dataset})
SET dataset.secretCheck = $secretCheck
FOREACH (hash IN $hashes | MERGE (:Forgotten {dataset: $dataset, hash: hash}))

// A new dataset stays hidden until its first import has finished.
MERGE (dataset:Dataset {name: $dataset})
ON CREATE SET dataset.hidden = true, dataset.revision = 0, dataset.simulated = $simulated
SET dataset.updating = true, dataset.importJob = $job

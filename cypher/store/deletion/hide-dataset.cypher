// From here on it is like a first import that never finished, which the next import of its name clears away.
// An import that was asked for after the deletion is to make the dataset anew, so it and later deletions keep their jobs.
MATCH (deletion:Job {id: $job})
CALL (deletion) {
  MATCH (job:Job {dataset: $dataset})
  WHERE job <> deletion
    AND NOT (job.kind IN ['IMPORT', 'DELETE'] AND job.state = 'QUEUED' AND job.createdAt > deletion.createdAt)
  DELETE job
}
MATCH (dataset:Dataset {name: $dataset})
SET dataset += {hidden: true, importJob: $job, secretCheck: null}
WITH dataset
MATCH (scoring:Scoring {dataset: $dataset})
REMOVE scoring:Scoring
SET scoring:Discarded, scoring.discardedFrom = $dataset
WITH scoring
MATCH ()-[link:PRODUCED]->(scoring)
DELETE link

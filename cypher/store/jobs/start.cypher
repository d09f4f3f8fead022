// An import has its dataset to itself, until it has been tidied up after.
MATCH (job:Job {id: $id, attempt: $attempt, state: 'QUEUED'})
WITH job, EXISTS {
  MATCH (other:Job {dataset: job.dataset})
  WHERE other.startedAt IS NOT NULL AND NOT other.state IN ['QUEUED', 'SUCCEEDED']
    AND other.leaseUntil > datetime() AND 'IMPORT' IN [job.kind, other.kind]
} AS mustWait
SET job += CASE
  WHEN mustWait THEN {message: 'Waiting for another job on this dataset'}
  ELSE {state: 'RUNNING', message: 'Starting', startedAt: datetime()}
END
WITH job
// Were an abandoned import resumed after this one, its older values would overwrite the newer.
CALL (job) {
  MATCH (abandoned:Job {kind: 'IMPORT', dataset: job.dataset})
  WHERE job.kind = 'IMPORT' AND job.state = 'RUNNING' AND abandoned <> job
    AND abandoned.state IN ['QUEUED', 'RUNNING'] AND abandoned.leaseUntil <= datetime()
  SET abandoned += {
    state: 'FAILED', errorCode: 'CANCELLED', finishedAt: datetime(),
    error: 'It was interrupted, and a later import took its place.'
  }
}
RETURN job.state AS state

// An import or an erasure has its dataset to itself, until it has been tidied up after. An erasure also waits for the
// tidying after a job that succeeded, which writes to the nodes that it removes.
MATCH (job:Job {id: $id, attempt: $attempt, state: 'QUEUED'})
WITH job, EXISTS {
  MATCH (other:Job)
  WHERE other.leaseUntil > datetime() AND other.startedAt IS NOT NULL AND other.state <> 'QUEUED'
    AND (other.state <> 'SUCCEEDED' OR job.kind IN ['FORGET', 'DELETE'])
    AND any(kind IN [job.kind, other.kind] WHERE kind IN ['IMPORT', 'FORGET', 'DELETE'])
    AND any(dataset IN job.needs WHERE dataset IN other.needs)
} OR EXISTS {
  // A deletion that was asked for earlier would take this import's data with it.
  MATCH (earlier:Job {dataset: job.dataset, kind: 'DELETE', state: 'QUEUED'})
  WHERE job.kind = 'IMPORT' AND earlier.leaseUntil > datetime() AND earlier.createdAt < job.createdAt
} AS mustWait
SET job += CASE
  WHEN mustWait THEN {message: 'Waiting for another job on this dataset'}
  ELSE {state: 'RUNNING', message: 'Starting', startedAt: datetime()}
END
WITH job
// Were an abandoned import resumed after this one, its older values would overwrite the newer. An abandoned deletion
// would take the new data with it.
CALL (job) {
  MATCH (abandoned:Job {dataset: job.dataset})
  WHERE job.kind = 'IMPORT' AND job.state = 'RUNNING' AND abandoned <> job
    AND abandoned.kind IN ['IMPORT', 'DELETE'] AND abandoned.state IN ['QUEUED', 'RUNNING'] AND abandoned.leaseUntil <= datetime()
  SET abandoned += {
    state: 'FAILED', errorCode: 'CANCELLED', finishedAt: datetime(),
    error: 'It was interrupted, and a later import took its place.'
  }
}
RETURN job.state AS state

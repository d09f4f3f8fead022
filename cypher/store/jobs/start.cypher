// An import or an erasure has its dataset to itself, until it has been tidied up after. An erasure also waits for the
// tidying after a job that succeeded, which writes to the nodes that it removes.
MATCH (job:Job {id: $id, attempt: $attempt, state: 'QUEUED'})
WHERE job.leader IS NULL OR EXISTS { (:Job {id: job.leader, attempt: job.leaderAttempt, state: 'RUNNING'}) }
WITH job, COLLECT {
  MATCH (other:Job)
  WHERE other.leaseUntil IS NOT NULL AND other <> job
    AND any(kind IN [job.kind, other.kind] WHERE kind IN ['IMPORT', 'FORGET', 'DELETE'])
    AND any(dataset IN job.needs WHERE dataset IN other.needs)
  RETURN other
} AS rivals
// A backup holds back the jobs that write in many transactions.
WITH job, rivals, NOT job.kind IN ['TRAIN', 'EXPERIMENT'] AND job.leader IS NULL
  AND EXISTS { MATCH (pause:Lock) WHERE pause.pausesUntil > datetime() } AS isPaused
WITH job, rivals, isPaused, isPaused OR any(other IN rivals WHERE other.leaseUntil > datetime() AND CASE other.state
  // Else a stream of jobs on several workers would keep an erasure waiting, and a deletion would take a later import's data.
  WHEN 'QUEUED' THEN other.kind IN ['IMPORT', 'FORGET', 'DELETE'] AND other.createdAt < job.createdAt
  WHEN 'SUCCEEDED' THEN job.kind IN ['FORGET', 'DELETE']
  ELSE other.startedAt IS NOT NULL
END) AS mustWait
SET job += CASE
  WHEN isPaused THEN {message: 'Waiting for a backup or a restore'}
  WHEN mustWait THEN {message: $waiting}
  ELSE {state: 'RUNNING', message: 'Starting', startedAt: datetime()}
END
FOREACH (abandoned IN [
  other IN rivals WHERE NOT mustWait AND other.leaseUntil <= datetime() AND other.state IN ['QUEUED', 'RUNNING']
] |
  // Its holder may only be slow, and must not carry on beside this job.
  SET abandoned.attempt = abandoned.attempt + 1
  // Were an abandoned import resumed after this one, its older values would overwrite the newer. An abandoned deletion
  // would take the new data with it.
  SET abandoned += CASE
    WHEN job.kind = 'IMPORT' AND abandoned.kind IN ['IMPORT', 'DELETE'] AND abandoned.createdAt < job.createdAt THEN {
      state: 'FAILED', errorCode: 'CANCELLED', finishedAt: datetime(), message: null,
      error: 'It was interrupted, and a later import took its place.'
    }
    ELSE {}
  END
)
RETURN job.state AS state, job.kind AS kind, job.dataset AS dataset

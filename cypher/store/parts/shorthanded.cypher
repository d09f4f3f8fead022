// The running jobs that have a part to spare, and no assistant on the way.
MATCH (job:Job {state: 'RUNNING'})
WHERE job.leaseUntil > datetime()
  AND EXISTS {
    MATCH (part:Part {job: job.id, done: false})
    WHERE NOT EXISTS {
      MATCH (holder:Job {id: part.holder, attempt: part.attempt, state: 'RUNNING'}) WHERE holder.leaseUntil > datetime()
    }
  }
  AND NOT EXISTS { (:Job {leader: job.id, leaderAttempt: job.attempt, state: 'QUEUED'}) }
  AND COUNT { (:Job {leader: job.id, state: 'FAILED'}) } < $mostFailures
RETURN job.id AS id

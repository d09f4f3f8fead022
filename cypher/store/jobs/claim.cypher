// Takes jobs that nobody holds: to run them or, if they have ended, to tidy up after them. A job keeps a lease, live or
// lapsed, until both are done.
MATCH (job:Job)
WHERE job.leaseUntil <= datetime() AND job.id = coalesce($id, job.id) AND NOT job.id IN $except
  AND job.kind IN $kinds AND coalesce(job.home, $home) = $home
WITH job, NOT job.state IN ['QUEUED', 'RUNNING'] AS hasEnded
WHERE CASE
  // Tidying removes nodes, so it must not begin beside an import or an erasure, nor after one beside anything, nor in a backup.
  WHEN hasEnded THEN NOT EXISTS {
    MATCH (other:Job {state: 'RUNNING'})
    WHERE other.leaseUntil > datetime() AND any(dataset IN job.needs WHERE dataset IN other.needs)
      AND any(kind IN [job.kind, other.kind] WHERE kind IN ['IMPORT', 'FORGET', 'DELETE'])
  } AND NOT EXISTS { MATCH (pause:Lock) WHERE pause.pausesUntil > datetime() }
  ELSE NOT $onlyEnded
END
WITH job ORDER BY job.createdAt
SET job += CASE job.state
  WHEN 'RUNNING' THEN {state: 'QUEUED', message: 'Resuming', interruptions: job.interruptions + 1}
  ELSE {}
END
SET job.attempt = job.attempt + 1, job.leaseUntil = datetime() + duration({seconds: $leaseSeconds})
RETURN job.id AS id, job.attempt AS attempt, job.interruptions AS interruptions

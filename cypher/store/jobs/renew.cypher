// Returns the jobs that are still the caller's to run. One that has ended keeps its lease while it is tidied up after.
UNWIND $claims AS claim
MATCH (job:Job {id: claim.id, attempt: claim.attempt})
SET job.leaseUntil = datetime() + duration({seconds: $leaseSeconds})
WITH job, claim
WHERE job.state IN ['QUEUED', 'RUNNING', 'SUCCEEDED']
  AND (job.leader IS NULL OR EXISTS { (:Job {id: job.leader, attempt: job.leaderAttempt, state: 'RUNNING'}) })
SET job += CASE job.state WHEN 'RUNNING' THEN claim.latest ELSE {} END
RETURN job.id AS id, job.attempt AS attempt

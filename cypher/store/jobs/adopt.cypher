// Takes over the jobs whose holders have gone. An import and a forgetting need their machine's files and secret.
MATCH (job:Job)
WHERE job.state IN ['QUEUED', 'RUNNING'] AND job.leaseUntil <= datetime()
  AND (NOT job.kind IN ['IMPORT', 'FORGET'] OR job.machine = $machine)
WITH job, coalesce(job.interruptions, 0) + CASE job.state WHEN 'RUNNING' THEN 1 ELSE 0 END AS interruptions
ORDER BY job.createdAt
SET job += {
  state: 'QUEUED', progress: 0.0, message: 'Resuming', attempt: job.attempt + 1, interruptions: interruptions,
  leaseUntil: datetime() + duration({seconds: $leaseSeconds})
}
RETURN job.id AS id, interruptions

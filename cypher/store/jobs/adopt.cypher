// Takes over the jobs whose holders have gone. An import can only run where its files are.
MATCH (job:Job)
WHERE job.state IN ['QUEUED', 'RUNNING'] AND job.leaseUntil <= datetime()
  AND (job.kind <> 'IMPORT' OR job.machine = $machine)
WITH job, coalesce(job.interruptions, 0) + CASE job.state WHEN 'RUNNING' THEN 1 ELSE 0 END AS interruptions
ORDER BY job.createdAt
SET job += {
  state: 'QUEUED', progress: 0.0, message: 'Resuming', attempt: job.attempt + 1, interruptions: interruptions,
  leaseUntil: datetime() + duration({seconds: $leaseSeconds})
}
RETURN job.id AS id, interruptions

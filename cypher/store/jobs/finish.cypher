// Without an attempt, it ends the job whoever holds it.
MATCH (job:Job {id: $id})
WHERE job.state IN ['QUEUED', 'RUNNING'] AND job.attempt = coalesce($attempt, job.attempt)
SET job += $ending, job.message = null, job.finishedAt = datetime()
RETURN job.id AS id

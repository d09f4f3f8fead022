// Returns the jobs that are still the caller's.
UNWIND $claims AS claim
MATCH (job:Job {id: claim.id, attempt: claim.attempt})
CALL (job, claim) {
  WITH * WHERE job.state IN ['QUEUED', 'RUNNING']
  SET job.leaseUntil = datetime() + duration({seconds: $leaseSeconds}),
    job.progress = coalesce(claim.progress, job.progress),
    job.message = coalesce(claim.message, job.message)
}
WITH job WHERE job.state IN ['QUEUED', 'RUNNING', 'SUCCEEDED']
RETURN job.id AS id

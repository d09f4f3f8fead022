// What waits for a worker, oldest first.
MATCH (job:Job) WHERE job.leaseUntil <= datetime() AND job.kind IN $kinds
RETURN job.id AS id, job.message AS message, job.state IN ['QUEUED', 'RUNNING'] AND job.device = 'GPU' AS needsGpu,
  // Starting decides that. This only keeps a worker from taking a job that it could not start.
  EXISTS {
    MATCH (other:Job)
    WHERE other.leaseUntil > datetime() AND other.kind IN ['IMPORT', 'FORGET', 'DELETE'] AND other.dataset IN job.needs
      AND (other.state = 'RUNNING' OR other.createdAt < job.createdAt)
  } AS mustWait
ORDER BY job.createdAt

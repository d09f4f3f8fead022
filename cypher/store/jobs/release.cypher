// Ends the lease. A job that has not ended goes back to wait for another holder.
MATCH (job:Job {id: $id, attempt: $attempt})
SET job.leaseUntil = datetime()
WITH job WHERE job.state IN ['QUEUED', 'RUNNING']
SET job += {state: 'QUEUED', progress: 0.0, message: 'Waiting for a server'}

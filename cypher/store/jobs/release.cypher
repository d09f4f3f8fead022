MATCH (job:Job {id: $id, attempt: $attempt}) WHERE job.state IN ['QUEUED', 'RUNNING']
SET job += {state: 'QUEUED', progress: 0.0, message: 'Waiting for a server', leaseUntil: datetime()}

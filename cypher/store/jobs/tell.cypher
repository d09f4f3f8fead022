// Says what jobs that nobody holds are waiting for.
UNWIND $messages AS row
MATCH (job:Job {id: row.id})
WHERE job.leaseUntil <= datetime() AND job.state IN ['QUEUED', 'RUNNING']
SET job.message = row.message

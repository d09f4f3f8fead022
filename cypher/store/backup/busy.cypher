// The jobs that write in many transactions, while they run or are tidied up after.
MATCH (job:Job)
WHERE job.leaseUntil > datetime() AND job.state <> 'QUEUED' AND NOT job.kind IN ['TRAIN', 'EXPERIMENT']
RETURN job.id AS id

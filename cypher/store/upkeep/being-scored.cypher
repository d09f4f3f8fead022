MATCH (job:Job {kind: 'PREDICT'}) WHERE job.state IN ['QUEUED', 'RUNNING']
RETURN DISTINCT job.model AS model, job.dataset AS dataset

MATCH (job:Job {id: $id})
RETURN job.basis AS basis

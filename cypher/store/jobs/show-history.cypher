MATCH (job:Job {id: $id, attempt: $attempt, state: 'RUNNING'})
SET job.history = $history

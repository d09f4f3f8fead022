// Removes the parts, checkpoints and assistants of jobs that have ended. An assistant that ran stays until it has been
// tidied up after.
WITH COLLECT { MATCH (job:Job) WHERE job.state IN ['QUEUED', 'RUNNING'] RETURN job.id } AS unfinished
CALL (unfinished) {
  MATCH (saved:Part|Checkpoint) WHERE NOT saved.job IN unfinished
  DELETE saved
}
MATCH (assistant:Job) WHERE assistant.leader IS NOT NULL AND NOT assistant.leader IN unfinished
  AND (assistant.leaseUntil IS NULL OR assistant.startedAt IS NULL)
DELETE assistant

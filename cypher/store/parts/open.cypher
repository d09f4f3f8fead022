// What an earlier attempt left counts only if it came of the same data, code and device.
MATCH (job:Job {id: $id, attempt: $attempt, state: 'RUNNING'})
CALL (job) {
  MATCH (stale:Part|Checkpoint {job: job.id}) WHERE job.basis <> $basis
  DELETE stale
}
SET job.history = CASE job.basis WHEN $basis THEN job.history END
SET job.basis = $basis, job.runsOn = $device

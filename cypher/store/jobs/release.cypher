// Ends the lease. A job that has not ended goes back to wait for another holder. One that was cut off stays running,
// as it would if its holder had died, so that the next claim counts the interruption.
MATCH (job:Job {id: $id, attempt: $attempt})
SET job += CASE
  WHEN NOT job.state IN ['QUEUED', 'RUNNING'] THEN {leaseUntil: null}
  // Its leader gets another, if there are parts left. One that keeps being cut off counts as a failure.
  WHEN job.leader IS NOT NULL THEN {leaseUntil: null, state: CASE WHEN $wasCutOff THEN 'FAILED' ELSE 'CANCELLED' END}
  WHEN $wasCutOff THEN {leaseUntil: datetime()}
  ELSE {leaseUntil: datetime(), state: 'QUEUED', message: 'Waiting to be resumed'}
END

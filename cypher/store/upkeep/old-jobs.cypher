// A successful import or experiment stays, as the record of where its result came from. So does a job with something
// left to tidy.
MATCH (job:Job)
WHERE job.finishedAt < datetime({epochMillis: toInteger($before)})
  AND NOT (job.state = 'SUCCEEDED' AND job.kind IN ['IMPORT', 'EXPERIMENT'])
  AND job.leaseUntil IS NULL
RETURN job.id AS id

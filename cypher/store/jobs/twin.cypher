// An unfinished job that was asked to do the very same.
MATCH (job:Job {dataset: $dataset, kind: $kind, request: $request})
WHERE job.state IN ['QUEUED', 'RUNNING'] AND job.leader IS NULL AND coalesce(job.home, $home) = $home
RETURN job.id AS id, job.leaseUntil.epochMillis AS leaseUntil, job.leaseUntil <= datetime() AS hasLapsed
ORDER BY job.leaseUntil LIMIT 1

MATCH (job:Job) WHERE job.leader IS NULL
RETURN job.kind AS kind, job.state AS state, count(*) AS count,
  datetime().epochSeconds - min(job.createdAt).epochSeconds AS oldestSeconds

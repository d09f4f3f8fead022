// What was imported into a dataset, newest first.
MATCH (job:Job {dataset: $dataset, kind: 'IMPORT', state: 'SUCCEEDED'})
RETURN job.id AS id ORDER BY job.createdAt DESC LIMIT 100

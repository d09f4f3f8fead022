MATCH (job:Job {dataset: $dataset}) WHERE job.kind IN ['TRAIN', 'EXPERIMENT', 'FORGET']
RETURN elementId(job) AS id, job.request AS request

// A forgetting rewrites the texts of jobs.
MATCH (job:Job) WHERE job.id IN $ids
  AND NOT EXISTS { (:Job {dataset: job.dataset, kind: 'FORGET', state: 'RUNNING'}) }
DELETE job
RETURN count(*) AS count

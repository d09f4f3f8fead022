// Checkpoints are made of learners' data, so none outlasts a forgetting. Their jobs start over.
MATCH (job:Job) WHERE job.state IN ['QUEUED', 'RUNNING'] AND $dataset IN job.needs
MATCH (saved:Part|Checkpoint {job: job.id})
DELETE saved

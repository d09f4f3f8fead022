// Returns nothing if too many are waiting.
WITH COUNT { MATCH (job:Job {state: 'QUEUED'}) WHERE job.leader IS NULL } AS waiting
WHERE waiting < $mostWaiting
CREATE (:Job {
  id: $id, kind: $kind, dataset: $dataset, request: $request, model: $model, device: $device, home: $home,
  // A scoring of one dataset by another's model needs both.
  needs: [$dataset] + COLLECT { MATCH (model:Model {id: $model}) RETURN model.dataset },
  state: 'QUEUED', progress: 0.0, attempt: 1, interruptions: 0, warnings: [],
  createdAt: datetime(), leaseUntil: datetime() + duration({seconds: $leaseSeconds})
})
RETURN waiting

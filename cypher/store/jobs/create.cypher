// A scoring of one dataset by another's model needs both.
CREATE (:Job {
  id: $id, kind: $kind, dataset: $dataset, request: $request, model: $model, machine: $machine,
  needs: [$dataset] + COLLECT { MATCH (model:Model {id: $model}) RETURN model.dataset },
  state: 'QUEUED', progress: 0.0, attempt: 1, warnings: [],
  createdAt: datetime(), leaseUntil: datetime() + duration({seconds: $leaseSeconds})
})

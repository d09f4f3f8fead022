CREATE (:Job {
  id: $id, kind: $kind, dataset: $dataset, request: $request, model: $model, machine: $machine,
  state: 'QUEUED', progress: 0.0, attempt: 1, warnings: [],
  createdAt: datetime(), leaseUntil: datetime() + duration({seconds: $leaseSeconds})
})

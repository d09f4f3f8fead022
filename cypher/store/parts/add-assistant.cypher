// It runs on the kind of device that its leader does, since another would round differently.
MATCH (leader:Job {id: $leader})
CREATE (assistant:Job)
SET assistant = leader {
  .kind, .dataset, .request, .model, .needs,
  id: $id, leader: leader.id, leaderAttempt: leader.attempt, device: leader.runsOn,
  state: 'QUEUED', progress: 0.0, attempt: 1, interruptions: 0, warnings: [], createdAt: leader.createdAt, leaseUntil: datetime()
}

// Takes the model or experiment $id out of sight, or without an id all of the dataset's. Its jobs go at once.
MATCH (node:Model|Experiment {dataset: $dataset}) WHERE node.id = coalesce($id, node.id)
REMOVE node:Model:Experiment
SET node:Discarded, node.discardedFrom = $dataset
WITH collect(node) AS nodes, collect(node.id) AS ids
CALL (nodes) {
  UNWIND nodes AS node
  MATCH (node)-[link:CURRENT|COMPARED_WITH]-()
  DELETE link
}
CALL (nodes) {
  UNWIND nodes AS node
  MATCH (node)-[link:PRODUCED]->(scoring)
  REMOVE scoring:Scoring
  SET scoring:Discarded, scoring.discardedFrom = $dataset
  DELETE link
}
CALL (ids) {
  MATCH (job:Job) WHERE job.model IN ids OR job.experiment IN ids
  // The drafts of a scoring that was killed have no model yet.
  CALL (job) {
    MATCH (draft:Scoring {job: job.id})
    REMOVE draft:Scoring
    SET draft:Discarded, draft.discardedFrom = $dataset
  }
  DELETE job
}
CALL (ids) {
  MATCH (followUp:FollowUp) WHERE followUp.model IN ids
  REMOVE followUp.model
}

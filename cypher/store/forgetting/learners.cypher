UNWIND $keys AS key
MATCH (learner:Learner {dataset: $dataset, key: key})
// This takes the learner's lock, so that no follow-up is added between finding them and deleting them.
SET learner.name = null, learner.searchText = ''
WITH learner
CALL (learner) { MATCH (learner)-[:HAS_FOLLOW_UP]->(followUp) DETACH DELETE followUp }
DETACH DELETE learner

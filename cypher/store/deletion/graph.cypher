// Removes a dataset that $job hid, or never made visible. The Dataset node goes last, so a crash here is noticed too.
MATCH (dataset:Dataset {name: $dataset, hidden: true, importJob: $job})
CALL () {
  // Those with few relationships go first, so that no transaction meets a course's hundred thousand.
  MATCH (own:FollowUp|Forgotten|Staff {dataset: $dataset}) RETURN own AS node
  UNION ALL
  MATCH (learner:Learner {dataset: $dataset}) WHERE learner.key IS NOT NULL RETURN learner AS node
  UNION ALL
  MATCH (other:Resource|Assessment|Attribute|Concept {dataset: $dataset}) RETURN other AS node
  UNION ALL
  MATCH (hub:Course|School {dataset: $dataset}) RETURN hub AS node
  UNION ALL
  MATCH (last:Dataset {name: $dataset}) RETURN last AS node
}
CALL (node) { DETACH DELETE node } IN TRANSACTIONS OF 500 ROWS

// Makes $version the part's one checkpoint, which is its result if it is $done. Returns nothing if another has taken the part.
MATCH (part:Part {job: $leader.id, number: $number, holder: $own.id, attempt: $own.attempt})
SET part.done = $done
WITH part
CALL (part) {
  MATCH (earlier:Checkpoint {job: part.job, part: part.number}) WHERE earlier.version <> $version
  DELETE earlier
}
// An assistant's drafts become its leader's only now, so that those of a part that was cut off are never published.
CALL () {
  MATCH (draft:Scoring {job: $own.id, attempt: $own.attempt}) WHERE $done AND $own <> $leader
  SET draft.job = $leader.id, draft.attempt = toInteger($leader.attempt)
}
RETURN part.number AS number

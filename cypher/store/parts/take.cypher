// Offers the parts from $first to $last, and takes the first that is neither done nor in living hands.
MATCH (leader:Job {id: $leader.id})
WITH leader, COLLECT { MATCH (part:Part {job: leader.id}) RETURN part.number } AS offered
FOREACH (number IN [each IN range(toInteger($first), toInteger($last)) WHERE NOT each IN offered] |
  CREATE (:Part {job: leader.id, dataset: leader.dataset, number: number, done: false})
)
WITH leader
MATCH (part:Part {job: leader.id, done: false}) WHERE $first <= part.number <= $last
WITH part, EXISTS {
  MATCH (holder:Job {id: part.holder, attempt: part.attempt, state: 'RUNNING'})
  // A leader that is only slow keeps its part, since it has drafted some of it under its own name.
  WHERE (holder.leaseUntil > datetime() OR holder = leader) AND holder.id <> $own.id
} AS isHeld
ORDER BY part.number
WITH count(part) AS unfinished, head(collect(CASE WHEN NOT isHeld THEN part END)) AS taken
SET taken.holder = $own.id, taken.attempt = toInteger($own.attempt)
RETURN unfinished, taken.number AS taken

// Setting a property takes the node's lock, so servers that ask at once are answered in turn.
MERGE (schedule:Counter {name: $name})
SET schedule.askedAt = datetime()
SET schedule.value = coalesce(schedule.value, toInteger($now))
RETURN schedule.value AS last

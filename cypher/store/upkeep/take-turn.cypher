MATCH (schedule:Counter {name: $name})
SET schedule.value = toInteger($now)

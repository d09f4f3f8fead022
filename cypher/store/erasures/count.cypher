OPTIONAL MATCH (counter:Counter {name: 'erasures'})
RETURN coalesce(counter.value, 0) AS count

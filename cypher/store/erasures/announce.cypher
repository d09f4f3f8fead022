// Every process that sees this number change drops what it has cached.
MERGE (counter:Counter {name: 'erasures'})
SET counter.value = coalesce(counter.value, 0) + 1

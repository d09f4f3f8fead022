// Neo4j is read-committed, so whatever changes a job's holder or state takes this lock first, and only then looks.
MERGE (lock:Lock {name: 'jobs'})
SET lock.takenAt = datetime()

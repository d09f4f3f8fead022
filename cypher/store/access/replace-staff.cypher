CALL () { MATCH (old:Staff {dataset: $dataset}) DETACH DELETE old }
UNWIND $staff AS person
CREATE (staff:Staff {dataset: $dataset, hash: person.hash})
WITH staff, person
MATCH (course:Course {dataset: $dataset}) WHERE course.key IN person.courses
CREATE (staff)-[:TEACHES]->(course)

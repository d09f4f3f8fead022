MATCH (staff:Staff)-[:TEACHES]->(course:Course) WHERE staff.hash IN $hashes
RETURN DISTINCT course.dataset AS dataset, course.key AS course

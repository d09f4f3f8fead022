CALL db.labels() YIELD label WHERE NOT label IN $others
RETURN label ORDER BY label

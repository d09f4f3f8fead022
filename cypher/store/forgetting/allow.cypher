MATCH (forgotten:Forgotten {dataset: $dataset}) WHERE forgotten.hash IN $hashes
DELETE forgotten
RETURN count(*) AS count

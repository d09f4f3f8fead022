UNWIND $attributes AS row
MERGE (attribute:Attribute {dataset: $dataset, name: row.name, value: row.value})
ON CREATE SET attribute.number = row.number, attribute.protected = row.protected

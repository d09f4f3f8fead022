"""Exports a scoring's embeddings as one would without learnergraph: Neo4j's Python driver into pandas."""

import json
import sys

import neo4j
import pandas as pd

QUERY = """
MATCH (scoring:Scoring {id: $id})-[prediction:PREDICTS]->(learner)
RETURN learner.key AS learner, scoring.course AS course, scoring.day AS day, prediction.embedding AS embedding
"""

scoring, out = sys.argv[1:]
connection = json.load(sys.stdin)
with neo4j.GraphDatabase.driver(connection["uri"], auth=(connection["username"], connection["password"])) as driver:
    rows = driver.execute_query(QUERY, id=scoring, result_transformer_=neo4j.Result.to_df)

table = rows.join(pd.DataFrame(rows.pop("embedding").tolist(), dtype="float32").add_prefix("e"))
if out.endswith(".csv"):
    table.to_csv(out, index=False)
else:
    table.to_parquet(out)
print(len(table))

CREATE CONSTRAINT experiment_id IF NOT EXISTS FOR (n:Experiment) REQUIRE n.id IS UNIQUE;
CREATE INDEX experiment_dataset IF NOT EXISTS FOR (n:Experiment) ON (n.dataset);

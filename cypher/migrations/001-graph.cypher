CREATE CONSTRAINT migration_number IF NOT EXISTS FOR (n:Migration) REQUIRE n.number IS UNIQUE;
CREATE CONSTRAINT dataset_name IF NOT EXISTS FOR (n:Dataset) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT learner_key IF NOT EXISTS FOR (n:Learner) REQUIRE (n.dataset, n.key) IS UNIQUE;
CREATE CONSTRAINT course_key IF NOT EXISTS FOR (n:Course) REQUIRE (n.dataset, n.key) IS UNIQUE;
CREATE CONSTRAINT resource_key IF NOT EXISTS FOR (n:Resource) REQUIRE (n.dataset, n.key) IS UNIQUE;
CREATE CONSTRAINT assessment_key IF NOT EXISTS FOR (n:Assessment) REQUIRE (n.dataset, n.course, n.key) IS UNIQUE;
CREATE CONSTRAINT attribute_value IF NOT EXISTS FOR (n:Attribute) REQUIRE (n.dataset, n.name, n.value) IS UNIQUE;
CREATE TEXT INDEX learner_search IF NOT EXISTS FOR (n:Learner) ON (n.searchText);

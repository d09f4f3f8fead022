// From now on, the dataset takes imports under this secret alone.
MATCH (dataset:Dataset {name: $dataset})
SET dataset.secretCheck = $secretCheck

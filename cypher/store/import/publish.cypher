MATCH (dataset:Dataset {name: $dataset})
SET dataset += {
  // A course that an earlier import left half-written keeps the dataset updating.
  updating: EXISTS { (:Course {dataset: $dataset, updating: true}) },
  hidden: false, importJob: null, lastImport: $report, columnOptions: $columnOptions,
  importMemory: coalesce($memory, dataset.importMemory),
  revision: dataset.revision + CASE WHEN $changed THEN 1 ELSE 0 END
}

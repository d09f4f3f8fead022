import path from 'node:path';

/** What a dataset is called where the user gives only its path. */
export function datasetNameOf(place: string): string {
  return path.basename(path.resolve(place)).replace(/\.(zip|csv|tsv|xlsx|jsonl|parquet)(\.gz)?$/i, '');
}

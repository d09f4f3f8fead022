import { availableParallelism } from 'node:os';

/** How many shards run at once. Each takes a thread of Node's pool, and more threads than cores cost them their caches. */
export const LANES = Math.max(2, Math.min(4, availableParallelism()));

/** What a process that runs TensorFlow must be started with. Both settings are read only once, at its start. */
export const WORKER_ENVIRONMENT = {
  UV_THREADPOOL_SIZE: String(LANES),
  // glibc would hand each large tensor back to the system and fault it in again a step later, a small page at a time.
  GLIBC_TUNABLES: Object.entries({
    mmap_threshold: 2 ** 25,
    trim_threshold: 2 ** 29,
    top_pad: 2 ** 26,
    hugetlb: 1,
  })
    .map(([name, value]) => `glibc.malloc.${name}=${value}`)
    .join(':'),
};

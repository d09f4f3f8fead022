import { removeFaults } from '../../runtime/faults.ts';
import { discard, hideDataset, sweep } from '../../store/deletion.ts';
import { announceErasure } from '../../store/erasures.ts';
import { publish } from '../../store/jobs.ts';
import type { DeleteRequest } from '../erasure-requests.ts';
import { removeStagedFiles } from '../staged-files.ts';
import { removeUploadsBefore } from '../uploads/folders.ts';
import type { Handler } from './handler.ts';

export const handle: Handler = async (database, job, progress) => {
  const { id } = job.request as DeleteRequest;
  if (id === null) {
    // While the jobs are still there to say whose files they are.
    await removeStagedFiles(database, ({ dataset }) => dataset === job.dataset);
    await removeFaults();
    await removeUploadsBefore(job);
    await hideDataset(database, job);
  } else await discard(database, job.dataset, id);
  progress(0.1, 'Removing it');
  await sweep(database, job);
  await publish(database, job, {}, announceErasure);
};

// Each file declares its commands. --help lists them in this order.
import './definitions/data.ts';
import './definitions/training.ts';
import './definitions/models.ts';
import './definitions/notebooks.ts';
import './definitions/advising.ts';
import './definitions/queries.ts';
import './definitions/erasing.ts';
import './definitions/access.ts';
import './definitions/operations.ts';
import './definitions/worker.ts';
import './definitions/doctor.ts';

export { program } from './command.ts';

import { normal } from '../../tensor/scope.ts';

/** The paper's start for every weight. */
export const initialize = normal(0.1);

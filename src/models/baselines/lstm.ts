import { lstmCell } from '../../tensor/recurrent.ts';
import { sequenceBaseline } from './sequence-baseline.ts';
import { lastOutput } from './sequence-layers.ts';

export const builder = sequenceBaseline('last step', (scope, channels, { width }) => {
  const cell = lstmCell(scope, channels, width);
  return (windows, rows) => lastOutput(cell, width, windows, rows);
});

import { lstmCell } from '../../tensor/recurrent.ts';
import { sequenceBaseline } from './sequence-baseline.ts';
import { convolution, lastOutput } from './sequence-layers.ts';

export const builder = sequenceBaseline('last step', (scope, channels, { width }) => {
  const convolve = convolution(scope.child('convolution'), channels, width);
  const cell = lstmCell(scope.child('memory'), width, width);
  return (windows, rows) => lastOutput(cell, width, convolve(windows, rows), rows);
});

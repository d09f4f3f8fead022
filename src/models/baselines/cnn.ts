import { sequenceBaseline } from './sequence-baseline.ts';
import { convolution } from './sequence-layers.ts';

export const builder = sequenceBaseline('every step', (scope, channels, { width }) => {
  const first = convolution(scope.child('0'), channels, width);
  const second = convolution(scope.child('1'), width, width);
  return (windows, rows) => second(first(windows, rows), rows);
});

// The kernels of @tensorflow/tfjs-node-gpu call two functions that Node 23 removed.
import util from 'node:util';

Object.assign(util, { isArray: Array.isArray, isNullOrUndefined: (value: unknown) => value == null });

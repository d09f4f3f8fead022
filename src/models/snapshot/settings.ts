import type { z } from 'zod';
import { names, realNumber, wholeNumber } from '../setting-types.ts';

export const profileSettings = {
  omit: names('Inputs to leave out, by name, such as a rating from which the outcome is made.'),
  scaleWithinClass: names(
    "Attributes, such as turns to speak, to read as a share of their course's highest.",
  ),
};

export type ProfileSettings = z.output<z.ZodObject<typeof profileSettings>>;

export function linkSettings(defaults: { threshold: number; neighbors: number }) {
  return {
    threshold: realNumber(0.01, 1, defaults.threshold, 'The least similarity that makes an edge.'),
    neighbors: wholeNumber(
      1,
      64,
      defaults.neighbors,
      "How many of each learner's nearest, by each similarity, may become edges.",
    ),
  };
}

export type LinkSettings = z.output<z.ZodObject<ReturnType<typeof linkSettings>>>;

export function layerSettings(defaults: { width: number; dropout: number }) {
  return {
    layers: wholeNumber(1, 4, 2, 'Hidden layers.'),
    width: wholeNumber(1, 512, defaults.width, 'The width of each layer, and so of the embedding.'),
    dropout: realNumber(0, 0.9, defaults.dropout, 'Dropout after each layer.'),
  };
}

export function convolutionSettings(defaults: { width: number; l2: number; fanout: number }) {
  return {
    ...layerSettings({ ...defaults, dropout: 0.5 }),
    l2: realNumber(0, 1, defaults.l2, 'The loss adds this times the squared weights.'),
    fanout: wholeNumber(
      0,
      1000,
      defaults.fanout,
      'The most neighbors sampled for a learner in a training step, and half as many at each further hop. 0 takes them all.',
    ),
  };
}

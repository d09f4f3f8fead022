import type { z } from 'zod';
import { flag, names, wholeNumber } from '../setting-types.ts';

export const windowSettings = {
  eventTypes: wholeNumber(1, 64, 24, 'The most event types that get a channel. The rest share one.'),
  omit: names('Event types to leave out.'),
  courseIds: flag(
    true,
    'Learn a vector for each training course. A new course gets none, as training rehearses.',
  ),
};

export type WindowSettings = z.output<z.ZodObject<typeof windowSettings>>;

import { z } from 'zod';

export const simulationSchema = z.strictObject({
  learners: z.int().min(1).max(10_000_000).default(1500),
  /** Subjects. Each runs once a term, and a learner takes one or two. */
  subjects: z.int().min(1).max(10_000).default(2),
  /** The last term is still running, unless it is the only one. */
  terms: z.int().min(1).max(20).default(3),
  days: z.int().min(14).max(730).default(98),
  /** How far outcomes follow what learners do. At 0 they are unrelated, and nothing can predict them. */
  signal: z.number().min(0).max(1).default(0.9),
  seed: z.int().default(1),
});

export type Simulation = z.output<typeof simulationSchema>;

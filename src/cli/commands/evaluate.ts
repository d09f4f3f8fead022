import { access } from 'node:fs/promises';
import { UserError } from '../../domain/errors.ts';
import type { Model } from '../../domain/model.ts';
import { commandLineName, countOf, listOf } from '../../domain/wording.ts';
import { evaluateFile } from '../../jobs/evaluate-file.ts';
import { formatScore, withInterval } from '../../learning/card/figures.ts';
import type { Comparison } from '../../learning/foreign/comparison.ts';
import { requireModel } from '../../store/models.ts';
import { printJson } from '../json.ts';
import { printable } from '../printable.ts';
import { table } from '../table.ts';
import { withWorkspace } from '../workspace.ts';

interface Options {
  model: string;
  day?: number;
  partial?: boolean;
  json?: boolean;
}

export async function run(file: string, options: Options): Promise<void> {
  await access(file).catch(() => {
    throw new UserError('NOT_FOUND', `There is no file ${file}. Check the path.`);
  });
  await withWorkspace(null, async ({ database }) => {
    const model = await requireModel(database, options.model);
    const comparison = await evaluateFile(database, model, file, options);
    for (const warning of comparison.warnings) console.error(`warning: ${printable(warning)}`);
    if (options.json) printJson({ model: model.id, ...comparison });
    else console.log(`\n${report(model, comparison)}\n`);
  });
}

function report(model: Model, { predictions, learners, days, metrics }: Comparison): string {
  const rows = metrics.map(({ title, file, model: own, difference, adjustedP }) => [
    title,
    formatScore(file),
    formatScore(own),
    difference ? withInterval(difference) : formatScore(file === null || own === null ? null : file - own),
    adjustedP !== null && adjustedP < 0.001 ? '<0.001' : formatScore(adjustedP),
  ]);
  const when =
    days.length === 0 ? '' : `, at ${days.length > 1 ? 'days' : 'day'} ${listOf(days.map(String))}`;
  return [
    printable(
      `${model.split.description} ${countOf(predictions, 'prediction')} for ${countOf(learners, 'learner')}${when}.`,
    ),
    table(['metric', 'file', commandLineName(model.architecture), 'difference (95% interval)', 'p'], rows),
    [
      "Lower is better for Brier and ECE. p is by a paired test over learners, after Holm's correction.",
      ...(model.refitted
        ? [
            "The model's side is from before it was refitted. What `predict` writes has seen the test set, and is no fair rival.",
          ]
        : []),
    ].join('\n'),
  ].join('\n\n');
}

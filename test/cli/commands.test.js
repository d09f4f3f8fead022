import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { cli, cliJson, QUICK_FLAGS } from '../support/cli.js';
import { courseTables, joinTables, writeOulad } from '../support/oulad.js';
import { newFolder, uniqueName } from '../support/scratch.js';

/** Checks that a call failed with a message for people: a cause, a remedy, and no stack trace. */
async function expectRefusal(call, status, ...parts) {
  const { exitCode, stdout, stderr } = await call;
  for (const part of parts) expect(stderr).toContain(part);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect({ exitCode, stdout }).toEqual({ exitCode: status, stdout: '' });
}

describe('from files to predictions, each step in a new process', () => {
  const name = uniqueName();
  let dataset, model;

  beforeAll(async () => {
    const running = courseTables({
      key: 'AAA-2014J',
      learners: 5,
      firstLearner: 100,
      until: 30,
      outcomeOf: () => '',
    });
    running.studentInfo.push({ code_presentation: '2014J', id_student: '=cmd()', final_result: '' });
    dataset = await cliJson([
      'import',
      await writeOulad(joinTables(courseTables(), running)),
      '--name',
      name,
    ]);

    const list = path.join(newFolder(), 'test.csv');
    await writeFile(
      list,
      `\uFEFFid_student\r\n${[1, 2, 3, 4, 5, 6, 7].map((key) => `"${key}"\r\n`).join('')}\r\n`,
    );
    model = await cliJson([
      'train',
      '--dataset',
      name,
      '--target',
      'fail',
      '--architecture',
      'early-warning',
      '--test-learners',
      list,
      ...QUICK_FLAGS,
    ]);
  });

  it("prints a Dataset and a Model under GraphQL's names", () => {
    expect(dataset).toMatchObject({
      name,
      counts: { learners: 66, courses: 2, enrollments: 66 },
      lastImport: { format: 'oulad' },
    });
    expect(model).toMatchObject({
      architecture: 'EARLY_WARNING',
      target: 'FAIL',
      device: 'CPU:0',
      split: { test: 7 },
      metrics: { count: 70 },
    });
  });

  it('writes predictions as CSV, for the unlabelled too, with no cell that is a formula', async () => {
    const file = path.join(newFolder(), 'risks.csv');
    const { stdout } = await cli([
      'predict',
      '--model',
      model.id,
      '--courses',
      '*2014J',
      '--day',
      '-3',
      '--day',
      '28',
      '--out',
      file,
      '--device',
      'cpu',
    ]);
    expect(stdout).toMatch(/AAA-2014J +-3, 28 +12/);
    const [header, ...rows] = parse(await readFile(file));
    expect(header).toEqual(['learner', 'course', 'day', 'label', 'risk', 'p_Pass', 'p_Fail']);
    expect(
      rows
        .filter(([, , day]) => day === '-3')
        .map(([learner]) => learner)
        .sort(),
    ).toEqual(["'=cmd()", '100', '101', '102', '103', '104']);
    for (const [, , , label, risk, pass, fail] of rows) {
      expect([label, risk]).toEqual([fail > 0.5 ? 'Fail' : 'Pass', fail]);
      expect(Number(pass) + Number(fail)).toBeCloseTo(1, 5);
    }
  });

  it('answers a query, and exits with 1 if the response has errors', async () => {
    const answer = await cli([
      'query',
      'query ($id: ID!) { model(id: $id) { current } }',
      '--variables',
      JSON.stringify({ id: model.id }),
    ]);
    expect(JSON.parse(answer.stdout)).toEqual({ data: { model: { current: true } } });
    const wrong = await cli(['query', '{ nope }']);
    expect([wrong.exitCode, JSON.parse(wrong.stdout).errors.length]).toEqual([1, 1]);
  });

  it('runs to its end a job that a query started', async () => {
    const { data } = await cliJson([
      'query',
      `mutation { predict(input: {model: "${model.id}", days: [7], device: CPU}) { id } }`,
    ]);
    expect(await cliJson(['query', `{ job(id: "${data.predict.id}") { state } }`])).toEqual({
      data: { job: { state: 'SUCCEEDED' } },
    });
  });

  it('lists what there is', async () => {
    expect((await cli(['use', model.id])).stdout).toContain(`now answers for fail in ${name}`);
    expect((await cli(['datasets'])).stdout).toMatch(new RegExp(`${name} +66 +2 +66`));
    expect((await cli(['models'])).stdout).toMatch(
      new RegExp(`${model.id} +${name} +early-warning +fail +all weeks .* current`),
    );
    expect((await cli(['architectures'])).stdout).toMatch(/window +6 +1 to 30/);
  });

  it('case 5: refuses a GPU where there is none', () =>
    expectRefusal(
      cli(['train', '--dataset', name, '--device', 'gpu'], { PATH: newFolder() }),
      1,
      'no NVIDIA card',
      'Use --device cpu',
    ));
});

it.each([
  [['trian'], 'Did you mean train?'],
  [['train'], '--dataset'],
  [['train', '--dataset', 'x', '--day', 'soon'], 'It must be a number'],
  [['train', '--dataset', 'x', '--day', '1.5'], 'day: must be a whole number'],
  [['train', '--dataset', 'x', '--target', 'luck'], 'Use one of: at-risk, fail, dropout'],
  [['train', '--dataset', 'x', '--architecture', 'magic'], 'Use one of: early-warning, app-tgn'],
  [['train', '--dataset', 'x', '--set', 'window'], 'KEY=VALUE'],
  [['train', '--dataset', 'x', '--architecture', 'app-tgn', '--set', 'windw=3'], 'There is no setting windw'],
  [['import', '.', '--name', 'x', '--format', 'xml'], 'Use one of: oulad'],
  [['import', '.', '--name', ''], 'name: must be 1 to 100 characters'],
  [['predict', '--model', 'x', '--out', 'no/such/folder/risks.csv'], 'Choose another file'],
  [['query', '{ a }', '--variables', '[1]'], 'It must be a JSON object'],
])('exits with 2 for the wrong call %j', (args, message) => expectRefusal(cli(args), 2, message));

describe('gives the cause and the remedy for', () => {
  it('a missing file', () =>
    expectRefusal(
      cli(['import', 'absent.zip', '--name', 'x']),
      1,
      'no file or folder absent.zip',
      'Check the path',
    ));

  it('a missing dataset', () =>
    expectRefusal(
      cli(['train', '--dataset', 'absent', '--device', 'cpu']),
      1,
      'There is no dataset "absent"',
    ));

  it('a busy port, before it imports anything', async () => {
    const squatter = createServer().listen(0, '127.0.0.1');
    onTestFinished(() => squatter.close());
    await once(squatter, 'listening');
    const name = uniqueName();
    const { port } = squatter.address();
    await expectRefusal(
      cli(['start', await writeOulad(), '--name', name], { LEARNERGRAPH_PORT: String(port) }),
      1,
      `Port ${port} is in use`,
      'LEARNERGRAPH_PORT',
    );
    expect((await cli(['datasets'])).stdout).not.toContain(name);
  });

  it('no Java', () =>
    expectRefusal(
      cli(['datasets'], { LEARNERGRAPH_HOME: newFolder(), PATH: newFolder(), JAVA_HOME: '' }),
      1,
      'needs Java 17 or later',
      'Install it',
    ));

  it('a Neo4j that does not answer', async () => {
    const mute = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
    onTestFinished(() => mute.close());
    await once(mute, 'listening');
    const uri = `bolt://127.0.0.1:${mute.address().port}`;
    await expectRefusal(
      cli(['datasets'], { NEO4J_URI: uri }),
      1,
      `Cannot reach Neo4j at ${uri}`,
      'unset NEO4J_URI',
    );
  });
});

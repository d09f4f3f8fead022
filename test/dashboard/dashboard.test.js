// The dashboard in a real browser, and the fields that the API has for its sake.
import { readFileSync } from 'node:fs';
import { parse as parseCsv } from 'csv-parse/sync';
import { beforeAll, describe, expect, it } from 'vitest';
import { issueToken } from '../../src/api/access/tokens.ts';
import { predictionJob, simulationJob, trainingJob } from '../../src/jobs/requests.ts';
import { median } from '../../src/numeric/statistics.ts';
import { accessibilityFaults, drawn, useBrowser } from '../support/browser.js';
import { client } from '../support/cli.js';
import { runHere } from '../support/in-process.js';
import { smallSettings } from '../support/registry.js';
import { uniqueName } from '../support/scratch.js';
import { TOKEN, useServer } from '../support/server.js';
import { QUICK, useServices } from '../support/services.js';

const [FINISHED, RUNNING] = ['SIM1-T1', 'SIM1-T2'];
const app = useServices();
const server = useServer(app);
const browser = useBrowser(server);
const dataset = uniqueName();
const [models, tokens] = [{}, { admin: TOKEN }];

const read = async (fields, name = dataset) =>
  (await server.data(`{ dataset(name: "${name}") { ${fields} } }`)).dataset;
const inCourse = async (fields, key = FINISHED) => (await read(`course(key: "${key}") { ${fields} }`)).course;
const listed = async (filter, fields = '', key) =>
  (await inCourse(`enrollments(first: 999, ${filter}) { nodes { learner { key name } ${fields} } }`, key))
    .enrollments.nodes;
const keysOf = (nodes) => nodes.map(({ learner }) => learner.key);
const address = (path, { token, ...parameters } = {}) =>
  `${path}${token ? `?token=${token}` : ''}#${new URLSearchParams({ dataset, ...parameters })}`;
const panel = (page, name) => page.getByRole('region', { name, exact: true });

beforeAll(async () => {
  await runHere(
    app.database,
    simulationJob({ name: dataset, simulation: { learners: 240, subjects: 1, terms: 2, days: 56 } }),
  );
  for (const [name, input] of Object.entries({
    risk: { settings: { ...QUICK, epochs: 12 } },
    tiers: {
      target: 'TIER',
      architecture: 'SOCIAL_GCN',
      settings: { ...smallSettings('SOCIAL_GCN'), epochs: 3, stages: 3, folds: 2 },
    },
  })) {
    const { model } = await runHere(
      app.database,
      trainingJob(app.database, { dataset, device: 'CPU', ...input }),
    );
    await runHere(
      app.database,
      predictionJob(app.database, { model, device: 'CPU', weekly: name === 'risk' }),
    );
    models[name] = model;
  }
  for (const [name, grant] of Object.entries({
    analyst: { role: 'ANALYST' },
    teacher: { role: 'TEACHER', dataset, courses: RUNNING },
    viewer: { role: 'VIEWER' },
  }))
    tokens[name] = (await issueToken(app.database, { name: `${name}-${dataset}`, ...grant })).secret;
});

describe('the API', () => {
  it('searches within a ranking, which keeps its order', async () => {
    const all = await listed('orderBy: RISK');
    const wanted = all.filter(({ learner }) => `${learner.key} ${learner.name}`.includes('12'));
    expect(wanted.length).toBeGreaterThan(1);
    expect(await listed('orderBy: RISK, search: "12 LEARNER"')).toEqual(wanted);
  });

  it('lists the learners of each cell of a transition', async () => {
    const everyone = await listed('orderBy: LEARNER', 'trajectory { left prediction { label } }');
    const placeOf = ({ left, prediction }) => (left ? 'Left' : prediction?.label);
    for (const { from, to, learners } of (await inCourse('stageTransitions { cells { from to learners } }'))
      .stageTransitions[1].cells) {
      const found = keysOf(
        await listed(`transition: {fromStage: 2, toStage: 3, from: "${from}", to: "${to}"}`),
      );
      expect(found).toHaveLength(learners);
      expect(found).toEqual(
        keysOf(
          everyone.filter(
            ({ trajectory }) => placeOf(trajectory[1]) === from && placeOf(trajectory[2]) === to,
          ),
        ),
      );
    }
    const refusal = async (filter) =>
      (
        await server.send(
          `{ dataset(name: "${dataset}") { enrollments(transition: {${filter}}) { totalCount } } }`,
        )
      ).errors[0].message;
    expect(await refusal('fromStage: 1, toStage: 2, from: "Best", to: "Left"')).toContain(
      'There is no class "Best". Use one of: Excellent',
    );
    expect(await refusal('fromStage: 1, toStage: 9, from: "Good", to: "Left"')).toContain('not both scored');
  });

  it('lists as many newly at risk as each scoring counts, and can leave finished courses out', async () => {
    const { scorings } = await inCourse('scorings { day risks { newlyAtRisk } }');
    expect(scorings.some(({ risks }) => risks.newlyAtRisk > 0)).toBe(true);
    for (const { day, risks } of scorings)
      expect(await listed(`day: ${day}, newlyAtRisk: {sincePrevious: true}`)).toHaveLength(
        risks.newlyAtRisk ?? 0,
      );
    const { enrollments } = await read(
      'enrollments(first: 999, finished: false) { nodes { learner { key } } }',
    );
    expect(keysOf(enrollments.nodes)).toEqual(keysOf(await listed('orderBy: LEARNER', '', RUNNING)));
  });

  it("gives the median of the learners' own activity", async () => {
    const there = (await listed('orderBy: LEARNER', 'withdrawnDay activity { day events }')).filter(
      ({ withdrawnDay }) => (withdrawnDay ?? 28) >= 28,
    );
    expect((await inCourse('medianActivity { day events learners }')).medianActivity).toContainEqual({
      day: 28,
      events: median(there.map(({ activity }) => activity.find(({ day }) => day === 28).events)),
      learners: there.length,
    });
  });

  it('gives as columns what it gives as points', async () => {
    const { projection } =
      await read(`projection { columns { x y learners courses risks tiers outcomes } points { x y learner { key }
      enrollment { course { key } outcome prediction { risk } trajectory { prediction { label } } } } }`);
    const of = (valueOf) => projection.points.map(valueOf);
    expect(projection.columns).toMatchObject({
      x: of(({ x }) => expect.closeTo(x, 3)),
      y: of(({ y }) => expect.closeTo(y, 3)),
      learners: keysOf(projection.points),
      courses: of(({ enrollment }) => enrollment.course.key),
      risks: of(({ enrollment }) => enrollment.prediction.risk),
      tiers: of(({ enrollment }) => enrollment.trajectory.at(-1).prediction.label),
      outcomes: of(({ enrollment }) => enrollment.outcome),
    });
  });

  it('says which day and stage a projection draws, and how many courses that leaves out', async () => {
    const coverage = async (args) =>
      (await read(`projection(${args}) { days stage laggingCourseCount unscoredCourseCount }`)).projection;
    const whole = { stage: null, laggingCourseCount: 0, unscoredCourseCount: 0 };
    const { observedUntil } = await inCourse('observedUntil', RUNNING);
    expect(await coverage('sample: 9')).toEqual({ ...whole, days: [observedUntil, 56] });
    expect(await coverage(`model: "${models.tiers}"`)).toEqual({
      ...whole,
      days: [56],
      stage: 3,
      laggingCourseCount: 1,
    });
  });

  it('tells each caller what a model offers them', async () => {
    const fields = `{ dataset(name: "${dataset}") { stagedModel { id insights scoredCourseCount } } }`;
    const seenBy = async (role) =>
      (await client(`${server.url}/graphql`, tokens[role])(fields)).data.dataset.stagedModel;
    const insights = ['EMBEDDINGS', 'REASONS', 'SHAP', 'EXPLANATION'];
    expect(await seenBy('teacher')).toEqual({ id: models.tiers, insights, scoredCourseCount: 1 });
    expect(await seenBy('viewer')).toEqual({ id: models.tiers, insights: [], scoredCourseCount: 2 });
  });
});

describe('the dashboard', () => {
  const expectSound = async (page) => {
    await drawn(page);
    expect(await page.getByRole('alert').allInnerTexts()).toEqual([]);
    expect(await accessibilityFaults(page)).toEqual([]);
  };

  it('leads from a file to a contact, and shows keys and names that hold HTML as text', async () => {
    const [name, course, worst] = [uniqueName(), '<b>Law & "order"</b>/..', '=<img src=x onerror=alert(1)>'];
    const rows = Array.from({ length: 120 }, (_, row) => [
      `s${row}`,
      row % 20,
      (row % 20) + (row % 7) > 14 ? 'Fail' : 'Pass',
    ]);
    const lines = [...rows, [worst, 26, 'Fail']].map((cells) => `"${course.replaceAll('"', '""')}",${cells}`);
    const { page, problems } = await browser.open(address('/data', { token: TOKEN }));

    await page.getByLabel('Name of the new dataset').fill(name);
    const buffer = Buffer.from(['class,student,absences,outcome', ...lines].join('\n'));
    await page
      .getByLabel('Files to upload')
      .setInputFiles({ name: 'students.csv', mimeType: 'text/csv', buffer });
    await page.getByRole('button', { name: 'The columns of a table' }).click();
    await page.getByRole('combobox', { name: '(--key)' }).fill('student');
    await page.getByRole('combobox', { name: '(--course)' }).fill('class');
    await page.keyboard.press('Tab');
    expect(await page.getByRole('button', { name: 'Import', exact: true }).isDisabled()).toBe(true);
    await page.getByRole('button', { name: 'Read again' }).click();
    await panel(page, 'What was understood').getByRole('cell', { name: course }).waitFor();
    await expectSound(page);
    await page.getByRole('button', { name: 'Import', exact: true }).click();
    expect(
      await panel(page, `What ${name} holds`).getByRole('group', { name: 'Learners' }).innerText(),
    ).toContain('121');

    await page.getByRole('link', { name: 'Train a model' }).click();
    await page.getByRole('combobox', { name: 'Network' }).click();
    await page.getByRole('option', { name: 'Logistic regression' }).click();
    await page.getByRole('button', { name: 'Train and score' }).click();
    await panel(page, 'Training')
      .getByRole('img', { name: /^Loss over \d+ epoch/ })
      .waitFor();
    await panel(page, 'Trained models').getByText('1 of 1').waitFor();
    await expectSound(page);

    await page.getByRole('link', { name: 'Courses', exact: true }).click();
    await page.getByRole('link', { name: course }).click();
    const first = panel(page, 'Learners by risk').getByRole('row').nth(1);
    expect(await first.getByRole('link').innerText()).toBe(worst);
    await page.getByRole('button', { name: 'Export' }).click();
    const saved = async (item) => {
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        page.getByRole('menuitem', { name: item }).click(),
      ]);
      return parseCsv(readFileSync(await download.path()), { bom: true, columns: true });
    };
    const list = await saved('This list');
    expect([list.length, list[0].Learner, list[0].Course]).toEqual([121, `'${worst}`, course]);
    await page.getByRole('button', { name: 'Export' }).click();
    expect(await saved('predictions, as CSV')).toHaveLength(121);

    await first.getByRole('link').click();
    await page.getByRole('heading', { level: 1, name: worst }).waitFor();
    expect(await panel(page, 'Why').getByRole('listitem').first().innerText()).toMatch(
      /absences.* 26.*Raises/is,
    );
    await page.getByRole('button', { name: 'Follow up' }).press('Enter');
    await page.getByLabel('Note').fill('<i>Phoned</i>');
    await page.getByRole('button', { name: 'Mark as contacted' }).press('Enter');
    await panel(page, 'Follow-ups').getByText('<i>Phoned</i>').waitFor();
    const { enrollments } = await read(
      'enrollments(followUp: {contacted: true}) { nodes { learner { key } followUps { by note } } }',
      name,
    );
    expect(enrollments.nodes).toEqual([
      { learner: { key: worst }, followUps: [{ by: 'owner', note: '<i>Phoned</i>' }] },
    ]);
    await page.goBack();
    await first.getByRole('button', { name: /^Contacted/ }).waitFor();
    expect(problems).toEqual([]);
  });

  it("lets an analyst move through weeks, cells and the map, and open a panel's query", async () => {
    const { page, problems } = await browser.open(
      address('/course', { course: FINISHED, token: tokens.analyst }),
      { colorScheme: 'dark' },
    );
    const namesIn = (place) => place.getByRole('row').getByRole('link').allInnerTexts();
    const namesOf = (nodes) => nodes.slice(0, 20).map(({ learner }) => learner.name);
    const shown = () => expect.poll(() => namesIn(panel(page, 'Learners by risk')), { timeout: 30_000 });
    const ranking = panel(page, 'Learners by risk');
    await ranking.getByRole('columnheader', { name: 'Since week 7' }).waitFor();
    let answer;
    const held = new Promise((resolve) => (answer = resolve));
    await page.route('**/graphql', (route) => held.then(() => route.continue()));
    await page.getByRole('slider', { name: 'Week' }).press('Home');
    await ranking.getByRole('button', { name: 'Show more', disabled: true }).waitFor();
    answer();
    await shown().toEqual(namesOf(await listed('orderBy: RISK, day: 7')));
    await page.getByRole('searchbox').fill('12');
    await shown().toEqual(namesOf(await listed('orderBy: RISK, day: 7, search: "12"')));
    expect(page.url()).toBe(server.url + address('/course', { course: FINISHED, day: 7, search: 12 }));

    await page.evaluate(() => (globalThis.location.hash = globalThis.location.hash.replace('=12', '=13')));
    await expect.poll(() => page.getByRole('searchbox').inputValue()).toBe('13');

    await page.getByRole('tab', { name: 'Tiers' }).click();
    await page.getByText('Predictions of “Tier” by the Social GCN model').waitFor();
    await expectSound(page);
    const { skill } = (await read('stagedModel { card { skill } }')).stagedModel.card;
    expect(await page.getByText('Do not act on these tiers alone').isVisible()).toBe(
      skill !== 'BETTER_THAN_CHANCE',
    );
    const { from, to } = (
      await inCourse('stageTransitions { cells { from to learners } }')
    ).stageTransitions[0].cells.find(({ learners }) => learners > 2);
    await page
      .getByRole('table', { name: 'Stage 1 to 2' })
      .getByRole('button', { name: `${from} to ${to}` })
      .press('Enter');
    await page.getByRole('dialog').getByRole('table').waitFor();
    expect(await namesIn(page.getByRole('dialog'))).toEqual(
      namesOf(
        await listed(`orderBy: RISK, transition: {fromStage: 1, toStage: 2, from: "${from}", to: "${to}"}`),
      ),
    );
    await page.keyboard.press('Escape');

    await page.getByRole('link', { name: 'On the map' }).click();
    await page.getByRole('button', { name: 'Zoom in' }).waitFor();
    await drawn(page);
    const { x, y, width, height } = await page.getByRole('img', { name: /^A map/ }).boundingBox();
    await page.mouse.move(x + 9, y + 41);
    await page.mouse.down();
    for (const [right, down] of [
      [width - 9, 41],
      [width - 9, height - 9],
      [9, height - 9],
    ])
      await page.mouse.move(x + right, y + down, { steps: 2 });
    await page.mouse.up();
    await page
      .getByText(`${(await inCourse('projection { totalCount }')).projection.totalCount} selected`)
      .waitFor();
    await expectSound(page);

    await page.getByRole('link', { name: 'Model card' }).click();
    await panel(page, 'What its test shows')
      .getByText((await read('currentModel { card { verdict } }')).currentModel.card.verdict)
      .waitFor();
    await expectSound(page);
    const [explorer] = await Promise.all([
      page.context().waitForEvent('page'),
      panel(page, 'ROC curve').getByRole('link').click(),
    ]);
    await explorer.getByText('query ModelCard').waitFor();
    await explorer.getByRole('button', { name: 'Run operation' }).click();
    await explorer.getByText('"EARLY_WARNING"').waitFor();
    expect(problems).toEqual([]);

    const stored = () =>
      explorer.evaluate(() => JSON.stringify([globalThis.sessionStorage, globalThis.localStorage]));
    expect(await stored()).toContain(models.risk);
    await page.getByRole('button', { name: 'Account' }).click();
    await page.getByRole('menuitem', { name: 'Sign out' }).click();
    await explorer.getByRole('heading', { name: 'Sign in' }).waitFor();
    expect(await stored()).not.toContain(models.risk);
  });

  it('draws the losses of a training while it runs, and cancels it', async () => {
    const { page, problems } = await browser.open(
      address('/models', { train: 'FAIL', token: tokens.analyst }),
    );
    await page.getByRole('combobox', { name: 'Network' }).click();
    await page.getByRole('option', { name: 'Early warning' }).click();
    await page.getByRole('button', { name: 'More settings' }).click();
    await page.getByLabel('patience', { exact: true }).fill('1000');
    await page.getByLabel('epochs', { exact: true }).fill('1000');
    await page.keyboard.press('Enter');
    await page.getByRole('img', { name: /^Loss over/ }).waitFor();
    await page.getByRole('button', { name: 'Cancel' }).click();
    await page.getByRole('button', { name: 'Yes' }).click();
    await panel(page, 'Training').getByText('Cancelled').waitFor();
    expect((await read('jobs { kind state }')).jobs[0]).toEqual({ kind: 'TRAIN', state: 'CANCELLED' });
    expect(problems).toEqual([]);
  });

  it('shows a teacher on a tablet their own course and learners, behind a proxy that signs them in', async () => {
    const { page, problems } = await browser.open('/', {
      viewport: { width: 768, height: 1024 },
      extraHTTPHeaders: { authorization: `Bearer ${tokens.teacher}` },
    });
    await expectSound(page);
    expect(await page.getByRole('navigation', { name: 'Views' }).getByRole('link').allInnerTexts()).toEqual([
      'Courses',
      'Map',
      'Models',
    ]);
    expect(await panel(page, 'Risk by course').innerText()).not.toContain(FINISHED);
    expect(await panel(page, 'Newly at risk').isVisible()).toBe(true);
    await page.getByRole('link', { name: 'Simulated course 1, term 2' }).click();
    await panel(page, 'Learners by risk').getByRole('row').getByRole('link').first().click();
    await panel(page, 'Neighborhood').getByText('the Social GCN model leans on').waitFor();
    await expectSound(page);
    expect(await panel(page, 'Attributes').getByRole('rowheader').allInnerTexts()).toEqual(['education']);
    expect(await page.locator('html').evaluate(({ scrollWidth }) => scrollWidth)).toBe(768);
    await page.goto(address('/course', { course: FINISHED }));
    await page.getByText('There is no such course').waitFor();
    expect(problems).toEqual([]);
  });

  it('signs a viewer in, marks what is withheld, and says what is closed to them', async () => {
    const { page, problems } = await browser.open(address('/course', { course: FINISHED }));
    const signIn = async (token) => {
      await page.getByLabel('Token').fill(token);
      await page.keyboard.press('Enter');
    };
    await signIn('wrong');
    await page.getByText('The server refused that token').waitFor();
    expect(problems.splice(0)).toEqual(new Array(2).fill(expect.stringContaining('401')));
    await signIn(tokens.viewer);

    await panel(page, 'Transitions').waitFor();
    await expectSound(page);
    const { data } = await client(
      `${server.url}/graphql`,
      tokens.viewer,
    )(
      `{ dataset(name: "${dataset}") { course(key: "${FINISHED}") { stageTransitions { cells { learners } } } } }`,
    );
    const cells = data.dataset.course.stageTransitions
      .flatMap((transition) => transition.cells)
      .map(({ learners }) => String(learners ?? 'withheld'));
    expect(cells).toContain('withheld');
    expect((await page.locator('.heat-cell').allInnerTexts()).map((text) => text.split(/\s/)[0])).toEqual(
      cells,
    );
    expect(await page.locator('main').innerText()).not.toContain('Simulated learner');

    await page.getByRole('link', { name: 'Courses', exact: true }).first().click();
    await panel(page, 'Risk by course')
      .getByText('Newly at risk: withheld')
      .first()
      .waitFor({ timeout: 10_000 });

    await page.getByRole('link', { name: 'Models' }).click();
    await page.getByRole('link', { name: 'At risk' }).click();
    await panel(page, 'Fairness').waitFor();
    await expectSound(page);
    await page.goto(address('/map'));
    await page.getByText('This view is not open to your role').waitFor();
    expect(problems).toEqual([]);
  });

  // Last, since it changes what the others read.
  it("warns of each model's stale scorings on the map, and follows a change of model", async () => {
    const outdate = (model) =>
      app.cypher(
        `MATCH (d:Dataset {name: $dataset}) SET d.revision = d.revision + 1
         WITH d MATCH (:Model {id: $model})-[:PRODUCED]->(s) SET s.stale = true`,
        { dataset, model },
      );
    await outdate(models.tiers);
    expect((await read('projection { columns { staleRisks staleTiers } }')).projection.columns).toEqual({
      staleRisks: false,
      staleTiers: true,
    });
    await outdate(models.risk);
    const { page, problems } = await browser.open(address('/map', { color: 'tier', token: TOKEN }));
    for (const what of ['risks', 'tiers'])
      await page.getByText(`since these ${what} were computed`).waitFor();

    const { model } = await runHere(
      app.database,
      trainingJob(app.database, {
        dataset,
        device: 'CPU',
        architecture: 'LOGISTIC',
        day: 28,
        settings: { epochs: 1, refit: false },
      }),
    );
    await server.data(`mutation { makeCurrent(model: "${model}") { id } }`);
    await page.evaluate(() => globalThis.dispatchEvent(new Event('focus')));
    await page.getByText('by the Logistic regression model').waitFor();
    await panel(page, 'Embeddings').getByText('Not scored yet').waitFor();
    expect(problems).toEqual([]);
  });
});

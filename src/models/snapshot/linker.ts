import { dayOrNull } from '../../domain/days.ts';
import { type Matrix, matrixOf, rowOf, stack } from '../../domain/matrix.ts';
import type { Space } from '../../domain/similarity.ts';
import type { Observation } from '../../features/observation.ts';
import { encodeProfiles } from '../../features/profile.ts';
import { joinGraphs, sourcesOf } from '../../numeric/graph.ts';
import { NeighborIndex } from '../../numeric/neighbors.ts';
import { spaceOf } from '../../numeric/similarity.ts';
import type { Session } from '../../tensor/session.ts';
import type { LearnerGraph } from './learner-graph.ts';
import { keepAlike, type Links } from './links.ts';
import type { LinkSettings } from './settings.ts';
import type { Preparation } from './stored-learners.ts';

/** What decides who is alike. */
export interface Likeness {
  /** Whether `place` depends on the session's weights, so that the graph changes with them. */
  isLearned: boolean;
  place(profiles: Matrix, session: Session): Promise<Omit<Space, 'meanDistances'>>;
}

interface StoredGraph extends Links {
  weights: Float32Array;
  space: Space;
  index: NeighborIndex;
}

/** Makes the graph of the stored learners under a session's weights, and links others to it. */
export class Linker {
  private latest?: StoredGraph;
  private readonly storedRows: Map<string, number>;

  constructor(
    private readonly preparation: Preparation,
    private readonly likeness: Likeness,
    private readonly settings: LinkSettings,
  ) {
    const { learners, courses, days } = preparation.stored;
    this.storedRows = new Map(learners.map((learner, row) => [keyOf(courses[row], learner, days[row]), row]));
  }

  /** A newcomer hears from stored learners and is not heard by any, so no prediction depends on who else is scored. */
  async link(observations: Observation[], session: Session, isTraining: boolean): Promise<LearnerGraph> {
    const { columns, stored } = this.preparation;
    const { graph, parts, space, index } = await this.storedGraph(session);
    const profiles = encodeProfiles(observations, columns);
    const newcomers: number[] = [];
    const nodes = observations.map((observation, row) => {
      const node =
        this.storedRow(observation, rowOf(profiles, row)) ?? stored.learners.length + newcomers.push(row) - 1;
      return [observation, node] as const;
    });
    const known = {
      nodes: new Map(nodes),
      storedDays: stored.days,
      enrollmentAt: (node: number) => ({
        learner: stored.learners[node],
        course: stored.courses[node],
        isStored: true,
      }),
    };
    if (newcomers.length === 0)
      return { ...known, graph, profiles: stored.profiles, ...(isTraining && { edgeInputs: parts }) };

    const newProfiles = matrixOf(newcomers.map((row) => rowOf(profiles, row)));
    const placed = { ...space, ...(await this.likeness.place(newProfiles, session)) };
    const links = keepAlike(
      placed,
      space,
      [...index.search(placed.points)].map((found, place) =>
        this.others(found, observations[newcomers[place]].learner),
      ),
      this.settings.threshold,
    );
    return {
      ...known,
      graph: joinGraphs([graph, links.graph], 'first'),
      profiles: stack([stored.profiles, newProfiles]),
    };
  }

  async spaceOf(observations: Observation[], session: Session): Promise<Space> {
    const { space } = await this.storedGraph(session);
    return {
      ...space,
      ...(await this.likeness.place(encodeProfiles(observations, this.preparation.columns), session)),
    };
  }

  private async storedGraph(session: Session): Promise<StoredGraph> {
    const weights = this.likeness.isLearned ? (await session.readValues()).values : new Float32Array();
    if (this.latest && areEqual(this.latest.weights, weights)) return this.latest;
    this.latest = undefined;
    const { points, metrics, fusion } = await this.likeness.place(this.preparation.stored.profiles, session);
    const space = spaceOf(points, metrics, fusion);
    const index = new NeighborIndex(points, this.settings.neighbors, metrics);
    const nearest = index.graph();
    const candidates = this.preparation.stored.learners.map((learner, row) =>
      this.others(sourcesOf(nearest, row), learner),
    );
    return (this.latest = {
      weights,
      space,
      index,
      ...keepAlike(space, space, candidates, this.settings.threshold),
    });
  }

  /** A learner may be stored at other days and in other courses, later ones too, and must not hear from themselves. */
  private others<Rows extends Int32Array | number[]>(rows: Rows, learner: string): Rows {
    const isOwn = (row: number) => this.preparation.stored.learners[row] === learner;
    return rows.some(isOwn) ? (rows.filter((row: number) => !isOwn(row)) as Rows) : rows;
  }

  /** A stored learner whose profile has changed since is a newcomer. */
  private storedRow(
    { course, learner, day, isWhatIf }: Observation,
    profile: Float32Array,
  ): number | undefined {
    const row = isWhatIf ? undefined : this.storedRows.get(keyOf(course.key, learner, dayOrNull(day)));
    return row !== undefined && areEqual(rowOf(this.preparation.stored.profiles, row), profile)
      ? row
      : undefined;
  }
}

function keyOf(course: string, learner: string, day: number | null): string {
  return `${course}\0${learner}\0${day}`;
}

function areEqual(a: Float32Array, b: Float32Array): boolean {
  return a.every((value, index) => value === b[index]);
}

import type { Enum } from '../api/graphql.ts';
import { onDemand } from './on-demand.tsx';

export type Section = '/' | '/map' | '/models' | '/data';

export interface View {
  /** The link in the header that it belongs under. */
  section: Section;
  needs?: Enum<'Permission'>;
  Component: ReturnType<typeof onDemand<object>>;
}

const view = (definition: View) => definition;

/** By path. Keys go after the #, since a path cannot hold every key: think of `..`. */
export const VIEWS = {
  '/': view({ section: '/', Component: onDemand(() => import('../courses/view.tsx')) }),
  '/course': view({ section: '/', Component: onDemand(() => import('../course/view.tsx')) }),
  '/learner': view({
    section: '/',
    needs: 'LEARNERS',
    Component: onDemand(() => import('../learner/view.tsx')),
  }),
  '/map': view({ section: '/map', needs: 'LEARNERS', Component: onDemand(() => import('../map/view.tsx')) }),
  '/models': view({ section: '/models', Component: onDemand(() => import('../models/view.tsx')) }),
  '/model': view({ section: '/models', Component: onDemand(() => import('../model/view.tsx')) }),
  '/experiment': view({
    section: '/models',
    needs: 'MODELS',
    Component: onDemand(() => import('../experiment/view.tsx')),
  }),
  '/data': view({
    section: '/data',
    needs: 'EVERY_LEARNER',
    Component: onDemand(() => import('../data/view.tsx')),
  }),
};

export type Path = keyof typeof VIEWS;

export function viewAt(pathname: string): View | undefined {
  return VIEWS[pathname.toLowerCase().replace(/(.)\/$/, '$1') as Path];
}

import { type ComponentType, lazy } from 'react';
import type { Enum } from '../api/graphql.ts';

export type Section = '/' | '/map' | '/models' | '/data';

interface View {
  /** The link in the header that it belongs under. */
  section: Section;
  needs?: Enum<'Permission'>;
  load: () => Promise<{ default: ComponentType }>;
}

const view = (definition: View) => ({ ...definition, Component: lazy(definition.load) });

/** By path. Keys go in the query string, since a path cannot hold every key: think of `..`. */
export const VIEWS = {
  '/': view({ section: '/', load: () => import('../courses/view.tsx') }),
  '/course': view({ section: '/', load: () => import('../course/view.tsx') }),
  '/learner': view({ section: '/', needs: 'LEARNERS', load: () => import('../learner/view.tsx') }),
  '/map': view({ section: '/map', needs: 'LEARNERS', load: () => import('../map/view.tsx') }),
  '/models': view({ section: '/models', load: () => import('../models/view.tsx') }),
  '/model': view({ section: '/models', load: () => import('../model/view.tsx') }),
  '/experiment': view({ section: '/models', needs: 'MODELS', load: () => import('../experiment/view.tsx') }),
  '/data': view({ section: '/data', needs: 'EVERY_LEARNER', load: () => import('../data/view.tsx') }),
};

export type Path = keyof typeof VIEWS;

export function viewAt(pathname: string): (typeof VIEWS)[Path] | undefined {
  return VIEWS[pathname.toLowerCase().replace(/(.)\/$/, '$1') as Path];
}

// Whatever a view shows is in its address, so that it can be bookmarked and sent on. It all stands after the #,
// which a browser never sends, so that no learner's key or name reaches a proxy's log.
import { useLocation, useNavigate } from 'react-router';
import type { Path } from './views.ts';

/** Null removes a parameter. */
type Parameters = Record<string, string | number | null | undefined>;

const parametersIn = (hash: string) => new URLSearchParams(hash.slice(1));

function hashOf(parameters: Parameters): string {
  const given = Object.entries(parameters).filter(([, value]) => value != null && value !== '');
  return `#${new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString()}`;
}

export function useAddress() {
  const current = parametersIn(useLocation().hash);
  const navigate = useNavigate();
  return {
    text: (name: string) => current.get(name),
    integer: (name: string) =>
      /^-?\d{1,9}$/.test(current.get(name) ?? '') ? Number(current.get(name)) : null,
    /** The first choice is the default. */
    choice: <Choice extends string>(name: string, choices: readonly Choice[]) =>
      choices.find((choice) => choice === current.get(name)) ?? choices[0],
    /** Reads the browser's own address, which a delayed change may find newer than this render's. */
    change: (parameters: Parameters) =>
      void navigate(hashOf({ ...Object.fromEntries(parametersIn(location.hash)), ...parameters }), {
        replace: true,
      }),
    /** Another view of the same dataset. */
    linkTo: (path: Path, parameters: Parameters = {}) =>
      path + hashOf({ dataset: current.get('dataset'), ...parameters }),
    goTo: (link: string) => void navigate(link),
  };
}

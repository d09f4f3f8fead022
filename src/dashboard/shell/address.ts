// Whatever a view shows is in its address, so that it can be bookmarked and sent on.
import { useNavigate, useSearchParams } from 'react-router';
import type { Path } from './views.ts';

/** Null removes a parameter. */
type Parameters = Record<string, string | number | null | undefined>;

function searchOf(parameters: Parameters): string {
  const given = Object.entries(parameters).filter(([, value]) => value != null && value !== '');
  return `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString()}`;
}

export function useAddress() {
  const [current] = useSearchParams();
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
      void navigate(
        searchOf({ ...Object.fromEntries(new URLSearchParams(location.search)), ...parameters }),
        {
          replace: true,
        },
      ),
    /** Another view of the same dataset. */
    linkTo: (path: Path, parameters: Parameters = {}) =>
      path + searchOf({ dataset: current.get('dataset'), ...parameters }),
    goTo: (link: string) => void navigate(link),
  };
}

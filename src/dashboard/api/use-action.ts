import { useState } from 'react';

export interface Action {
  run: (work: () => Promise<unknown>) => void;
  isRunning: boolean;
  error: unknown;
}

/** The state of what a button sets off, be it one mutation or several steps. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ isRunning: false, error: null });
  return {
    ...state,
    run(work) {
      setState({ isRunning: true, error: null });
      work().then(
        () => setState({ isRunning: false, error: null }),
        (error: unknown) => setState({ isRunning: false, error }),
      );
    },
  };
}

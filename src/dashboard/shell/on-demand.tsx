import { Skeleton } from '@mantine/core';
import { type ComponentType, useEffect, useState } from 'react';

/**
 * A component whose code is fetched when it is first drawn, or on `load`. React's `lazy` would do, but Suspense keeps a
 * placeholder for 300 ms however soon the code arrives, and no query would start until then.
 */
export function onDemand<Props extends object>(fetchCode: () => Promise<{ default: ComponentType<Props> }>) {
  let loaded: { default: ComponentType<Props> } | null = null;
  const load = async () => (loaded ??= await fetchCode());

  function OnDemand(props: Props) {
    const [code, setCode] = useState(loaded);
    const [failure, setFailure] = useState<Error | null>(null);
    useEffect(() => void load().then(setCode, setFailure), []);
    if (failure) throw failure;
    return code ? <code.default {...props} /> : <Skeleton h={320} aria-busy />;
  }
  return Object.assign(OnDemand, { load });
}

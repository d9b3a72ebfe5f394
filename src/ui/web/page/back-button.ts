import { useEffect, useEffectEvent } from 'react';

/** The state of a second entry in the browser's history, for the same link. Back only takes that one off. */
const AT_TABLE = 'at the table';

/** Hears the browser's Back button. `stays` returns whether it dealt with it: if not, the page is left. */
export function useBackButton(stays: () => boolean): void {
  const hear = useEffectEvent((): void => (stays() ? history.pushState(AT_TABLE, '') : history.back()));
  useEffect(() => {
    const link = location.href;
    if (history.state !== AT_TABLE) history.pushState(AT_TABLE, '');
    const listening = new AbortController();
    // Forward, and opening another link to this port, come here too.
    addEventListener('popstate', ({ state }) => state !== AT_TABLE && location.href === link && hear(), listening);
    return () => listening.abort();
  }, []);
}

/** Undefined in a tab that was opened on the table, and so has nowhere to go back to. */
export function wayBack(): (() => void) | undefined {
  return history.length > 2 ? () => history.go(-2) : undefined;
}

import { useEffect, useEffectEvent } from 'react';

/** Hears keys that are not meant for a text field, a dialog or the browser. `press` returns whether it used one. */
export function useKeys(press: (key: string) => boolean): void {
  const hear = useEffectEvent((event: KeyboardEvent): void => {
    const { key, repeat, ctrlKey, metaKey, altKey, target } = event;
    // Of all the keys, a checkbox uses only Space.
    const field = target instanceof HTMLInputElement && (target.type !== 'checkbox' || key === ' ');
    const taken = field || document.querySelector('dialog[open]') !== null || (key !== 'Escape' && isUnderPanel());
    if (repeat || ctrlKey || metaKey || altKey || taken) return;
    if (press(key.length === 1 ? key.toLowerCase() : key)) event.preventDefault();
  });
  useEffect(() => {
    const listening = new AbortController();
    addEventListener('keydown', (event) => hear(event), { signal: listening.signal });
    return () => listening.abort();
  }, []);
}

/** The panel has a button to close it only while it covers the table. */
function isUnderPanel(): boolean {
  return Boolean(document.querySelector<HTMLElement>('aside .heading button')?.offsetWidth);
}

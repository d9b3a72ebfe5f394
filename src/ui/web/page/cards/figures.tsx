/** The court cards' figures, each drawn round the origin, about 48 units wide and 66 high. */

import type { ReactNode } from 'react';
import { GOLD } from './suits.js';

const SKIN = '#f7d7b5';
const HAIR = '#7a4a21';

function Bust({ behind, children }: { behind?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <>
      {behind}
      <path d="M-23 32C-23 17-13 12 0 12S23 17 23 32Z" fill="currentColor" />
      <path d="M-9 13 0 25 9 13" fill={GOLD} />
      <ellipse cy="-2" rx="11.5" ry="14" fill={SKIN} />
      <path d="M-4.5-4v1M4.5-4v1" strokeWidth="2.4" />
      {children}
    </>
  );
}

const SMILE = <path d="M-3.5 5Q0 7.5 3.5 5" fill="none" />;

const KING = (
  <Bust>
    <path d="M-11.5 0C-12 12-6 18 0 21 6 18 12 12 11.5 0 8 5 4 2 0 2S-8 5-11.5 0Z" fill="#f1efe8" />
    <path d="M-3 7.5h6" />
    <path d="M-13-11-17-29-8-21 0-33 8-21 17-29 13-11Z" fill={GOLD} />
    <circle cy="-17" r="2.4" fill="currentColor" />
  </Bust>
);
const QUEEN = (
  <Bust behind={<path d="M0-19C-19-19-14 2-20 17H20C14 2 19-19 0-19Z" fill={HAIR} />}>
    <path d="M-12-5C-6-7-2-10 0-13 2-10 6-7 12-5 12-21-12-21-12-5Z" fill={HAIR} />
    <path d="M-10-16-13-27-5-22 0-30 5-22 13-27 10-16Q0-19-10-16Z" fill={GOLD} />
    {SMILE}
  </Bust>
);
const PAGE_BOY = (
  <Bust behind={<path d="M-13-12C-16-2-16 4-13 8H13C16 4 16-2 13-12Z" fill={HAIR} />}>
    <path d="M4-19C7-29 14-33 21-32 20-24 14-19 4-19Z" fill={GOLD} />
    <path d="M-13-10C-24-19-10-25 1-24S21-16 13-10Q0-14-13-10Z" fill="currentColor" />
    {SMILE}
  </Bust>
);
const HORSE = (
  <>
    <path d="M0-27C18-25 26-4 23 32H12Z" fill="currentColor" />
    <path
      d="M-14 32C-14 18-3 12-2 1-6 4-10 4-13 6-16 11-25 7-23 0L-11-21-10-32-3-25C13-22 19-2 16 32Z"
      fill="#d9a566"
    />
    <path d="M-19-6-12 5M-16-1 15 14" fill="none" stroke="currentColor" strokeWidth="2" />
    <path d="M-8-14v.5" strokeWidth="3" />
  </>
);

const FRENCH: Readonly<Record<string, ReactNode>> = { J: PAGE_BOY, Q: QUEEN, K: KING };
const SPANISH: Readonly<Record<string, ReactNode>> = { 10: PAGE_BOY, 11: HORSE, 12: KING };

export function figureOf(rank: string, spanish: boolean): ReactNode {
  return (spanish ? SPANISH : FRENCH)[rank];
}

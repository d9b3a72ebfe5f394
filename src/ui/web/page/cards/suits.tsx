/** The eight suits, each drawn round the origin and about 20 units across. */

import type { ReactNode } from 'react';
import type { Suit } from '../../../words/cards.js';

const OUTLINE = { stroke: '#3a2a18', strokeWidth: 0.7, strokeLinejoin: 'round' } as const;
export const GOLD = '#f2b824';

export const INK: Readonly<Record<Suit, string>> = {
  diamonds: '#c8202f',
  hearts: '#c8202f',
  spades: '#1b1f27',
  clubs: '#1b1f27',
  oro: '#8f5c00',
  copa: '#b8232f',
  espada: '#1c56a3',
  basto: '#276b2c',
};

const DRAWINGS: Readonly<Record<Suit, ReactNode>> = {
  diamonds: <path d="M0-10.5Q3.5-4.5 8.5 0 3.5 4.5 0 10.5-3.5 4.5-8.5 0-3.5-4.5 0-10.5Z" />,
  hearts: (
    <path d="M0 9.5C-2 6-10 1.5-10-4c0-3.5 2.6-5.5 5.2-5.5C-2.5-9.5-.7-8 0-6c.7-2 2.5-3.5 4.8-3.5C7.4-9.5 10-7.5 10-4 10 1.5 2 6 0 9.5Z" />
  ),
  spades: (
    <path d="M0-10C2-6.5 9.5-2.5 9.5 2.2 9.5 7.5 3 8 1.1 4.5 1.3 7 2.2 8.8 3.8 10H-3.8C-2.2 8.8-1.3 7-1.1 4.5-3 8-9.5 7.5-9.5 2.2-9.5-2.5-2-6.5 0-10Z" />
  ),
  clubs: (
    <>
      <circle cy="-5.3" r="4.7" />
      <circle cx="-5.3" cy="2.2" r="4.7" />
      <circle cx="5.3" cy="2.2" r="4.7" />
      <path d="M-1.5-2h3L1 3c0 3 1 5.5 2.8 7h-7.6C-2 8.5-1 6-1 3Z" />
    </>
  ),
  oro: (
    <g {...OUTLINE}>
      <circle r="10" fill={GOLD} />
      <circle r="7.4" fill="#ffdc6b" stroke="#a86f00" />
      <path
        d="M0-5.6 1.1-2.6 4-4 2.6-1.1 5.6 0 2.6 1.1 4 4 1.1 2.6 0 5.6-1.1 2.6-4 4-2.6 1.1-5.6 0-2.6-1.1-4-4-1.1-2.6Z"
        fill="#d9691a"
        stroke="none"
      />
    </g>
  ),
  copa: (
    <g {...OUTLINE}>
      <path d="M-1.4 1h2.8v6C2 8.5 6 8.5 6 11H-6c0-2.5 4-2.5 4.6-4Z" fill={GOLD} />
      <path d="M-8.5-9h17C8.5-1.5 5 2.5 0 2.5S-8.5-1.5-8.5-9Z" fill="#cf2f38" />
      <path d="M-9-11H9v3H-9ZM-3 4h6v2h-6Z" fill={GOLD} />
      <path d="M-5.5-6c.3 2.5 1 4 2.5 5.3" fill="none" stroke="#ffb3a8" strokeWidth="1.1" />
    </g>
  ),
  espada: (
    <g {...OUTLINE}>
      <path d="M0-15 2.8-10 2.4 6h-4.8L-2.8-10Z" fill="#6fa8e8" />
      <path d="M0-12V6" stroke="#1c56a3" />
      <path d="M-1.4 7h2.8v5h-2.8Z" fill="#cf2f38" />
      <path d="M-7 3.5Q0 7 7 3.5v2.4Q0 9.5-7 5.9Z" fill={GOLD} />
      <circle cy="13" r="2" fill={GOLD} />
    </g>
  ),
  basto: (
    <g {...OUTLINE}>
      <path
        d="M-1.5 13.5-2 5-3.6 3.2-2.6 1-3.6-4-5.6-6-4.6-8.2C-6.2-17 6.2-17 4.8-9L4-4 5.2-2.2 3 0 1.5 13.5Q0 15.5-1.5 13.5Z"
        fill="#55a043"
      />
      <path d="M-2.4-11.5-1.8-7" stroke="#b5e08f" strokeWidth="1.2" strokeLinecap="round" />
      <circle cx="1.6" cy="-7.5" r="1.1" fill="#a9692e" />
      <path d="M-.8-3-.5 1M.8 2 .5 6" stroke="#1f5423" strokeLinecap="round" />
      <path d="M-1.9 8h4l-.3 2.4h-3.5Z" fill="#cf2f38" />
    </g>
  ),
};

export function Pip({ suit, x, y, size }: { suit: Suit; x: number; y: number; size: number }): ReactNode {
  return (
    <g transform={`translate(${x} ${y}) scale(${size / 20})`} fill={INK[suit]}>
      {DRAWINGS[suit]}
    </g>
  );
}

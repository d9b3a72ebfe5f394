import type { ReactNode } from 'react';
import type { Face, Suit } from '../../../words/cards.js';
import { figureOf } from './figures.js';
import { GOLD, INK, Pip } from './suits.js';

/** Pips on each row, from the top. */
const ROWS: Readonly<Record<string, readonly number[]>> = {
  2: [1, 1],
  3: [1, 1, 1],
  4: [2, 2],
  5: [2, 1, 2],
  6: [2, 2, 2],
  7: [2, 3, 2],
  8: [3, 2, 3],
  9: [3, 3, 3],
  10: [3, 2, 2, 3],
};
/** A Spanish card tells its suit by the breaks in its frame, too. */
const PINTAS: Readonly<Partial<Record<Suit, string>>> = {
  oro: 'none',
  copa: '40 8',
  espada: '24 8',
  basto: '16 8',
};

/** A picture only: whatever holds it gives its name. The top of a card is enough to read it. Null is its back. */
export function Card({ face }: { face: Face | null }): ReactNode {
  return (
    <svg className="card" viewBox="0 0 100 140" aria-hidden="true">
      <rect x=".5" y=".5" width="99" height="139" rx="9" fill={face?.manilha ? '#fff2c4' : '#fffdf7'} stroke="#0004" />
      {face ? <Front face={face} /> : <Back />}
    </svg>
  );
}

function Front({ face: { rank, suit, manilha, nickname } }: { face: Face }): ReactNode {
  const pinta = PINTAS[suit];
  const figure = figureOf(rank, pinta !== undefined);
  const wide = rank.length > 1;
  return (
    <g color={INK[suit]}>
      {pinta && (
        <g fill="none" stroke="currentColor" strokeWidth="1.2">
          <path d="M6 6V134M94 6V134" />
          <path d="M6 6H94M6 134H94" strokeDasharray={pinta} />
        </g>
      )}
      <text x={wide ? 29 : 23} y="39" fill="currentColor" letterSpacing={wide ? -2.5 : 0}>
        {rank}
      </text>
      <Pip suit={suit} x={76} y={25} size={pinta ? 20 : 28} />
      {manilha && !wide && (
        <path
          d="M49 16l2.8 6.2 6.7.7-5 4.5 1.4 6.6-5.9-3.4-5.9 3.4 1.4-6.6-5-4.5 6.7-.7z"
          fill={GOLD}
          stroke="#8f5c00"
        />
      )}
      {figure ? (
        <g
          transform={nickname ? 'translate(50 81)' : 'translate(50 88) scale(1.25)'}
          stroke="#3a2a18"
          strokeWidth=".9"
          strokeLinejoin="round"
          strokeLinecap="round"
        >
          {figure}
        </g>
      ) : (
        <Pips rank={rank} suit={suit} room={nickname ? 68 : 80} />
      )}
      {nickname && (
        <g className="nickname">
          <path d="M1 119h98v12a8 8 0 0 1-8 8H9a8 8 0 0 1-8-8z" fill={GOLD} />
          <text x="50" y="134" fill="#2b1e00">
            {nickname}
          </text>
        </g>
      )}
    </g>
  );
}

/** `room` is the height that they may fill. */
function Pips({ rank, suit, room }: Pick<Face, 'rank' | 'suit'> & { room: number }): ReactNode {
  const tall = suit === 'espada' || suit === 'basto';
  const count = Number(rank) || 1;
  // Swords and cudgels stand side by side, as they do in a real pack.
  const standing = count <= 3 ? [count] : [Math.ceil(count / 2), Math.floor(count / 2)];
  const rows = tall ? standing : (ROWS[rank] ?? [1]);
  const height = room / rows.length;
  const width = 78 / Math.max(2, ...rows);
  const size = tall
    ? Math.min(height / 1.6, count === 1 ? 54 : width * 1.3)
    : Math.min(height * 0.88, count === 1 ? 58 : width * 0.85);
  return rows
    .flatMap((across, row) =>
      Array.from({ length: across }, (_, at) => ({
        x: 50 + (at - (across - 1) / 2) * width,
        y: 49 + (row + 0.5) * height,
      })),
    )
    .map(({ x, y }) => <Pip key={`${x} ${y}`} suit={suit} x={x} y={y} size={size} />);
}

function Back(): ReactNode {
  return (
    <g fill="none" stroke="#fffdf7">
      <rect x="6" y="6" width="88" height="128" rx="5" fill="#9e2a35" stroke="none" />
      <rect x="12" y="12" width="76" height="116" rx="3" strokeOpacity=".45" strokeWidth="1.5" />
      <circle cx="50" cy="70" r="21" strokeWidth="5" />
      <circle cx="50" cy="49" r="8" fill={GOLD} stroke="#9e2a35" strokeWidth="2.5" />
    </g>
  );
}

import type { ReactNode } from 'react';
import type { Doctor } from '../rules/state.js';
import type { Square } from '../screen/board.js';

const CUP = (
  <>
    <path d="M15 10h1.5a2.5 2.5 0 0 1 0 5H14" fill="none" stroke="#7a2b66" strokeWidth="1.5" />
    <path d="M3.5 8h12v5a6 5 0 0 1-12 0Z" fill="#e86fc4" stroke="#7a2b66" />
    <path d="M8 6c-2-2 2-2 0-4M12 6c-2-2 2-2 0-4" fill="none" stroke="#c2479e" strokeWidth="1.2" />
  </>
);

/** Walls and threatened cells are only coloured, by the style sheet. */
const SPRITES: Readonly<Partial<Record<Square, ReactNode>>> = {
  doctor: (
    <>
      <circle cx="10" cy="10" r="8.5" fill="#1f6fd0" stroke="#fff" strokeWidth="1.2" />
      <path d="M10 5.5v9M5.5 10h9" stroke="#fff" strokeWidth="3" />
    </>
  ),
  infected: (
    <>
      <path d="M10 1.5v17M1.5 10h17M4 4l12 12M16 4 4 16" stroke="#3f8a14" strokeWidth="2.2" strokeLinecap="round" />
      <circle cx="10" cy="10" r="6.3" fill="#7fd12e" stroke="#2c6410" />
      <path d="M6.8 8 9 9.4M13.2 8 11 9.4M8 13q2-1.5 4 0" fill="none" stroke="#17330a" strokeWidth="1.2" />
    </>
  ),
  chest: (
    <g stroke="#4d2c0c">
      <path d="M2.5 16.5V8a4 4 0 0 1 4-4h7a4 4 0 0 1 4 4v8.5ZM2.5 9.5h15" fill="#b9772c" />
      <path d="M8.5 8h3v4.5h-3Z" fill="#ffd54d" />
    </g>
  ),
  opened: (
    <g stroke="#6b5a48">
      <path d="M4 3.5h12l1.5 7h-15Z" fill="#4a3d30" />
      <path d="M2.5 10.5h15v6h-15Z" fill="#a8927a" />
    </g>
  ),
  hospital: <path d="M10 4v12M4 10h12" stroke="#d32635" strokeWidth="4" />,
  door: <path d="M5 18V9a5 5 0 0 1 10 0v9Z" fill="#12968f" stroke="#0a5753" />,
  tea: CUP,
};

export function Sprite({ square, doctor }: { square: Square; doctor?: Doctor | undefined }): ReactNode {
  return (
    SPRITES[square] && (
      <svg viewBox="0 0 20 20" aria-hidden="true">
        {SPRITES[square]}
        {doctor && <Carried doctor={doctor} />}
      </svg>
    )
  );
}

function Carried({ doctor: { masks, handcuffs, tea } }: { doctor: Doctor }): ReactNode {
  return (
    <>
      {tea && <g transform="translate(4 -1.5) scale(.65)">{CUP}</g>}
      <Badge item="masks" count={masks} at="15.3 15.3" />
      {handcuffs > 0 && <Badge item="handcuffs" count={handcuffs} at="4.7 15.3" />}
    </>
  );
}

export function Badge({
  item,
  count,
  at = '0 0',
}: {
  item: 'masks' | 'handcuffs';
  count: number;
  at?: string;
}): ReactNode {
  return (
    <g className={`badge ${item}`} data-count={count} transform={`translate(${at})`}>
      <circle r="4.4" />
      <text y="2.4" textLength={count > 9 ? 6.8 : undefined} lengthAdjust="spacingAndGlyphs">
        {count}
      </text>
    </g>
  );
}

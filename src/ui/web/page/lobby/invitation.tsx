import { type ReactNode, useMemo } from 'react';
import { encode } from 'uqr';
import { LOBBY } from '../../../lobby/index.js';
import type { PartProps } from './parts.js';
import { TABLE } from './words.js';

export function Invitation({ lobby: { code, at, link }, t }: PartProps): ReactNode {
  if (code === undefined && link === undefined) return null;
  return (
    <section className="invite">
      <h2>{t(TABLE.invite)}</h2>
      {code && (
        <p>
          {t(LOBBY.onLaptop)}: <code>anel join</code> <strong>{code}</strong>
          <span className="small">
            {t(LOBBY.ifNotFound)} <code>--at {at}</code>
          </span>
        </p>
      )}
      {link && (
        <>
          <QrCode text={link} label={t(TABLE.qrCode)} />
          <p className="small">
            {t(LOBBY.onPhone)}: {link}
          </p>
        </>
      )}
    </section>
  );
}

function QrCode({ text, label }: { text: string; label: string }): ReactNode {
  const { size, data } = useMemo(() => encode(text, { border: 3 }), [text]);
  const squares = data.flatMap((row, y) => row.flatMap((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : [])));
  return (
    <svg role="img" aria-label={label} viewBox={`0 0 ${size} ${size}`} shapeRendering="crispEdges">
      <path d={squares.join('')} />
    </svg>
  );
}

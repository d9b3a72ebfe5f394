import { type ReactElement, useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import type { FrameRow } from '../scene.js';
import { download, type Lab } from './lab.js';
import { cargoWords, FATE_WORDS, isMiss, shorten } from './words.js';

const ROW = 36;
const HEAD = 30;
/** Room on the left for the time. */
const GUTTER = 52;
const LETTER = 8;
const EXPORT_WIDTH = 800;
/** An exported file has no style sheet, so its colours are attributes. The page's own win over them. */
const INK = { plain: '#1c2430', quiet: '#5f6b7a', laden: '#9a5b00', repair: '#1f5fbf', miss: '#c22b2b' };
const PAPER = '#ffffff';

type Figure = Lab & { width: number };

function laneOf({ scene: { nodes }, width }: Figure, seat: number): number {
  return GUTTER + ((width - GUTTER) * (nodes.findIndex(({ id }) => id === seat) + 0.5)) / nodes.length;
}

export function Sequence(lab: Lab): ReactElement {
  const { scene, voice, send } = lab;
  const { t } = voice;
  const [all, setAll] = useState(false);
  const [width, setWidth] = useState(560);
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // Drawn in units of a sixteenth of the page's letters, so that it grows with them and never shrinks on a phone.
    const observer = new ResizeObserver(([entry]) => {
      if (entry) setWidth((entry.contentRect.width * 16) / Number.parseFloat(getComputedStyle(entry.target).fontSize));
    });
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  const rows = scene.frames.filter(({ kind }) => all || !['ack', 'wake', 'status', 'hello'].includes(kind));
  return (
    <div className="sequence" ref={box}>
      <svg viewBox={`0 0 ${width} ${HEAD}`} aria-hidden="true">
        <Names {...lab} width={width} />
      </svg>
      <div className="scroll">
        <svg viewBox={`0 0 ${width} ${rows.length * ROW + 8}`} aria-label={t({ en: 'Frames', pt: 'Quadros' })}>
          <Arrows {...lab} width={width} rows={rows} />
        </svg>
      </div>
      <div className="row">
        <label className="check">
          <input type="checkbox" checked={all} onChange={({ target }) => setAll(target.checked)} />
          {t({ en: 'Every frame', pt: 'Todos os quadros' })}
        </label>
        <button type="button" onClick={() => download('anel-sequence.svg', 'image/svg+xml', toSvg(lab, rows))}>
          {t({ en: 'Export SVG', pt: 'Exportar SVG' })}
        </button>
        <button type="button" onClick={() => send({ type: 'export', table: 'frames', language: voice.language })}>
          {t({ en: 'Export CSV', pt: 'Exportar CSV' })}
        </button>
      </div>
    </div>
  );
}

function toSvg(lab: Lab, rows: readonly FrameRow[]): string {
  const holder = document.createElement('div');
  const root = createRoot(holder);
  const height = HEAD + rows.length * ROW + 8;
  flushSync(() =>
    root.render(
      <svg viewBox={`0 0 ${EXPORT_WIDTH} ${height}`} width={EXPORT_WIDTH} height={height} fontFamily="sans-serif">
        <title>anel</title>
        <rect width={EXPORT_WIDTH} height={height} fill={PAPER} />
        <Names {...lab} width={EXPORT_WIDTH} />
        <g transform={`translate(0 ${HEAD})`}>
          <Arrows {...lab} width={EXPORT_WIDTH} rows={rows} />
        </g>
      </svg>,
    ),
  );
  const text = new XMLSerializer().serializeToString(holder.firstChild ?? holder);
  root.unmount();
  return text;
}

function Names(figure: Figure): ReactElement {
  const { scene, width } = figure;
  const most = Math.max(3, Math.floor((width - GUTTER) / scene.nodes.length / 10));
  return (
    <g className="plain" color={INK.plain} fill="currentColor" fontSize="17" fontWeight="bold" textAnchor="middle">
      <text x={GUTTER - 6} y="21" fontSize="12" fontWeight="normal" textAnchor="end">
        ms
      </text>
      {scene.nodes.map(({ id, name }) => (
        <text key={id} x={laneOf(figure, id)} y="21">
          {shorten(name, most)}
        </text>
      ))}
    </g>
  );
}

function Arrows({ rows, ...figure }: Figure & { rows: readonly FrameRow[] }): ReactElement {
  const lanes = figure.scene.nodes.map(({ id }) => `M${laneOf(figure, id)},0 v${rows.length * ROW + 8}`);
  return (
    <>
      <path className="quiet" color={INK.quiet} stroke="currentColor" opacity="0.4" d={lanes.join(' ')} />
      {rows.map((row, at) => (
        <Arrow key={row.id} {...figure} row={row} top={at * ROW} gapMs={row.at - (rows[at - 1] ?? row).at} />
      ))}
    </>
  );
}

function Arrow({ row, top, gapMs, ...figure }: Figure & { row: FrameRow; top: number; gapMs: number }): ReactElement {
  const { voice, width, send } = figure;
  const { t, name } = voice;
  const [from, to] = [laneOf(figure, row.from), laneOf(figure, row.to)];
  const missed = isMiss(row.fate);
  const refused = row.fate === 'duplicate' || row.fate === 'doubled';
  const end = missed || row.fate === 'flying' ? from + (to - from) * 0.7 : to;
  const back = to > from ? -10 : 10;
  const label = shorten(
    [
      row.kind === 'token' || row.kind === 'ack' ? `${row.kind} ${row.hop}` : row.kind,
      (row.kind === 'propose' || row.kind === 'promise') && row.epoch,
      row.via !== null && `via ${name(row.via)}`,
      row.resend && t({ en: 'again', pt: 'de novo' }),
      (missed || refused) && t(FATE_WORDS[row.fate]),
      ...cargoWords(row, voice),
    ]
      .filter(Boolean)
      .join(' · '),
    Math.floor((width - GUTTER) / LETTER),
  );
  const half = (label.length * LETTER) / 2;
  const ink = missed || refused ? 'miss' : inkOf(row);
  const y = top + ROW - 7;
  const inspect = (): void => send({ type: 'inspect', id: row.id });
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button.
    <g
      className={`frame ${ink}`}
      color={INK[ink]}
      role="button"
      tabIndex={0}
      aria-label={`${name(row.from)} → ${name(row.to)}: ${label}`}
      onClick={inspect}
      onKeyDown={({ key }) => key === 'Enter' && inspect()}
    >
      <rect y={top + 2} width={width} height={ROW} fill="none" pointerEvents="all" />
      <text
        className="quiet"
        color={INK.quiet}
        x={GUTTER - 6}
        y={y + 4}
        fill="currentColor"
        fontSize="12"
        textAnchor="end"
      >
        +{Math.round(gapMs)}
      </text>
      <g stroke="currentColor" strokeWidth={row.kind === 'token' ? 2.5 : 1.2} fill="none">
        <path d={`M${from},${y} H${end}`} strokeDasharray={row.resend || refused ? '6 4' : undefined} />
        <path
          d={missed ? `M${end - 6},${y - 6} l12,12 m0,-12 l-12,12` : `M${end + back},${y - 5} L${end},${y} l${back},5`}
        />
      </g>
      <text
        className="label"
        x={Math.max(GUTTER + half, Math.min(width - half, (from + to) / 2))}
        y={y - 9}
        fill="currentColor"
        stroke={PAPER}
        strokeWidth="4"
        paintOrder="stroke"
        fontSize="15"
        textAnchor="middle"
      >
        {label}
      </text>
    </g>
  );
}

function inkOf({ kind, cargo }: FrameRow): keyof typeof INK {
  if (kind === 'token') return cargo.length > 0 ? 'laden' : 'plain';
  return kind === 'ack' || kind === 'wake' ? 'quiet' : 'repair';
}

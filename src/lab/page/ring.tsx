import { type ReactElement, useState } from 'react';
import type { FrameRow, LinkScene, NodeScene, Scene } from '../scene.js';
import type { Lab } from './lab.js';
import { cargoWords, FATE_WORDS, isMiss, PHASE_WORDS, STATE_WORDS, shorten } from './words.js';

const RADIUS = 205;
/** Nodes that are off the ring stand back from it. */
const OFF_RADIUS = 272;
const NODE_RADIUS = 56;
/** The angle that a node covers on either side of its middle. */
const NODE_DEGREES = 17;

/** Degrees clockwise from the top. */
function angleOf({ nodes }: Scene, seat: number): number {
  return (360 * (nodes.findIndex(({ id }) => id === seat) - 0.5)) / nodes.length;
}

const turn = (degrees: number): number => ((degrees % 360) + 360) % 360;
const sweep = (scene: Scene, from: number, to: number): number =>
  turn(angleOf(scene, to) - angleOf(scene, from)) || 360;

function point(degrees: number, radius: number = RADIUS): [x: number, y: number] {
  const radians = (degrees * Math.PI) / 180;
  return [radius * Math.sin(radians), -radius * Math.cos(radians)];
}

export function RingFigure(lab: Lab): ReactElement {
  const { scene, voice } = lab;
  const { t, name } = voice;
  const { members, nodes } = scene;
  const whole = nodes.some(({ id, state }) => members.includes(id) && (state === 'linked' || state === 'over'));
  const title = scene.epoch
    ? `${t({ en: 'Ring', pt: 'Anel' })} ${scene.epoch}`
    : t({ en: 'No ring yet', pt: 'Ainda sem anel' });
  const phase = whole ? scene.phase && t(PHASE_WORDS[scene.phase]) : scene.epoch && t({ en: 'Broken', pt: 'Partido' });
  const half = Math.max(255, ...nodes.map(({ id }) => Math.abs(point(angleOf(scene, id), OFF_RADIUS)[1]) + 42));
  const token = whole || scene.token?.row.epoch !== scene.epoch ? scene.token?.row : undefined;
  return (
    <svg
      className={`ring ${scene.speed}`}
      viewBox={`-316 ${-half} 632 ${2 * half}`}
      role="img"
      aria-label={`${title}: ${members.map(name).join(', ')}`}
    >
      {members.map((from, at) => (
        <Arc key={from} scene={scene} from={from} to={members[(at + 1) % members.length] ?? from} whole={whole} />
      ))}
      <text y="-62" className="epoch">
        {title}
      </text>
      <text y="-12" className={whole ? 'phase' : 'phase broken'}>
        {phase}
      </text>
      <foreignObject x="-105" y="12" width="210" height="100">
        <p className="line">{scene.line && t(scene.line)}</p>
      </foreignObject>
      {nodes.map((node) => (
        <Node key={node.id} {...lab} node={node} />
      ))}
      {token && scene.epoch && <Token scene={scene} row={token} />}
    </svg>
  );
}

function Arc({ scene, from, to, whole }: { scene: Scene; from: number; to: number; whole: boolean }): ReactElement {
  const [start, span] = [angleOf(scene, from), sweep(scene, from, to)];
  const end = start + span - NODE_DEGREES;
  const link = scene.links.find(({ ends }) => ends.includes(from) && ends.includes(to));
  const last = scene.frames.findLast((row) => row.kind === 'token' && row.from === from && row.to === to);
  const via = last?.epoch === scene.epoch ? last.via : null;
  const [[x], [, y]] = [point(start + span / 2, RADIUS + 66), point(start + span / 2, RADIUS + 44)];
  const [tipX, tipY] = point(end);
  const large = span - 2 * NODE_DEGREES > 180 ? 1 : 0;
  return (
    <g className={`arc ${link?.cut ? 'cut' : link ? 'faulty' : whole ? '' : 'broken'}`}>
      <path d={`M${point(start + NODE_DEGREES)} A${RADIUS},${RADIUS} 0 ${large} 1 ${point(end - 4)}`} />
      <polygon points="0,0 -24,-13 -24,13" transform={`translate(${tipX} ${tipY}) rotate(${end - 3})`} />
      {via !== null && <path className="detour" d={detourPath([from, via, to].map((seat) => angleOf(scene, seat)))} />}
      {link &&
        linkLabels(link).map((label, at, all) => (
          <text key={label} x={x} y={y + 8 + 26 * (at - (all.length - 1) / 2)} className={link.cut ? 'cross' : ''}>
            {label}
          </text>
        ))}
    </g>
  );
}

function detourPath(angles: readonly number[]): string {
  return `M${angles.map((angle) => point(angle, RADIUS - NODE_RADIUS)).join(' L')}`;
}

function linkLabels({ cut, loss, delayMs }: LinkScene): string[] {
  return cut ? ['✕'] : [loss ? `${Math.round(loss * 100)}%` : '', delayMs ? `${delayMs} ms` : ''].filter(Boolean);
}

function Node({ scene, voice: { t }, node }: Lab & { node: NodeScene }): ReactElement {
  const off = scene.members.length > 0 && !scene.members.includes(node.id);
  const [x, y] = point(angleOf(scene, node.id), off ? OFF_RADIUS : RADIUS);
  const name = shorten(node.name, 9);
  const quiet = node.state === 'linked' || node.state === 'over';
  return (
    <g className={`node ${node.state}`} style={{ transform: `translate(${x}px, ${y}px) scale(${off ? 0.72 : 1})` }}>
      <circle r={NODE_RADIUS} />
      <text y={quiet ? 11 : 0} fontSize={Math.min(34, 170 / [...name].length)} className="name">
        {name}
      </text>
      {!quiet && (
        <text y="24" className="state">
          {t(STATE_WORDS[node.state])}
        </text>
      )}
      {scene.dealer === node.id && (
        <g className="baton" transform={`translate(0 ${y < 0 ? -NODE_RADIUS : NODE_RADIUS})`}>
          <rect x="-44" y="-15" width="88" height="30" rx="15" />
          <text y="7">{t({ en: 'baton', pt: 'bastão' })}</text>
        </g>
      )}
    </g>
  );
}

function Token({ scene, row }: { scene: Scene; row: FrameRow }): ReactElement {
  const resting = row.fate === 'taken';
  const at = resting ? row.to : row.via;
  const target = at === null ? angleOf(scene, row.from) + sweep(scene, row.from, row.to) / 2 : angleOf(scene, at);
  // The angle only grows, so that the token is never seen to run backwards.
  const [angle, setAngle] = useState(target);
  const ahead = turn(target - angle + 1) - 1;
  if (Math.abs(ahead) > 0.01) setAngle(angle + ahead);
  const radius = at === null ? RADIUS : RADIUS - NODE_RADIUS - 20;
  return (
    <g
      className={`token ${isMiss(row.fate) ? 'miss' : row.cargo.length > 0 ? 'laden' : ''}`}
      style={{ transform: `rotate(${angle}deg) translateY(${-radius}px) rotate(${-angle}deg)` }}
    >
      <circle r="25" />
      <text y="10">{isMiss(row.fate) ? '✕' : row.cargo.length || ''}</text>
    </g>
  );
}

/** Where the token is, and what rides on it. */
export function Cargo({ scene, voice }: Lab): ReactElement {
  const { t, name } = voice;
  const row = scene.epoch ? scene.token?.row : undefined;
  if (!row) return <div className="cargo" />;
  const entries = cargoWords(row, voice);
  return (
    <div className="cargo">
      <p>
        <strong>
          {t({ en: 'Hop', pt: 'Salto' })} <span data-hop>{row.hop}</span>
        </strong>{' '}
        {[row.from, ...(row.via === null ? [] : [row.via]), row.to].map(name).join(' → ')}{' '}
        <span className={isMiss(row.fate) ? 'fate miss' : 'fate'}>{t(FATE_WORDS[row.fate])}</span>
      </p>
      <p className={entries.length > 0 ? 'load laden' : 'load'}>
        {entries.join(' · ') || t({ en: 'empty', pt: 'vazio' })}
      </p>
    </div>
  );
}

import type { ReactElement } from 'react';
import type { LinkScene, Scene } from '../common/scene.js';
import type { Lab } from './lab.js';
import { RingFigure, type RingPicture } from './ring-figure.js';
import { cargoWords, FATE_WORDS, isMiss, PHASE_WORDS, STATE_WORDS } from './words.js';

/** Of more links than this, the lines would hide the ring. */
const MOST_CHORDS = 16;

export function Ring({ scene, voice: { t, name } }: Lab): ReactElement {
  const { members, nodes, over } = scene;
  const place = (seat: number): number => nodes.findIndex(({ id }) => id === seat);
  const whole = over || nodes.some(({ id, state }) => members.includes(id) && state === 'linked');
  const title = scene.epoch
    ? `${t({ en: 'Ring', pt: 'Anel' })} ${scene.epoch}`
    : t({ en: 'No ring yet', pt: 'Ainda sem anel' });
  const phase = over ? { en: 'Game over', pt: 'Fim de jogo' } : scene.phase && PHASE_WORDS[scene.phase];
  const headline = whole ? phase : scene.epoch && { en: 'Broken', pt: 'Partido' };
  const hops = members.map((from, at) => ({ from, to: members[(at + 1) % members.length] ?? from }));
  const joins = ({ ends }: LinkScene, { from, to }: (typeof hops)[number]): boolean =>
    ends.includes(from) && ends.includes(to);
  const across = scene.links.filter((link) => !hops.some((hop) => joins(link, hop)));
  const row = !over && scene.epoch && (whole || scene.token?.row.epoch !== scene.epoch) ? scene.token?.row : undefined;
  const beside = row?.fate === 'taken' ? row.to : (row?.via ?? null);
  const picture: RingPicture = {
    label: `${title}: ${members.map(name).join(', ')}`,
    speed: scene.speed,
    nodes: nodes.map(({ id, name: own, state }) => ({
      name: own,
      look: state,
      state: state === 'linked' || state === 'over' ? undefined : t(STATE_WORDS[state]),
      badge: scene.dealer === id && !over ? t({ en: 'baton', pt: 'bastão' }) : undefined,
      off: members.length > 0 && !members.includes(id),
    })),
    arcs: hops.map((hop) => {
      const link = scene.links.find((one) => joins(one, hop));
      const look = link ? lookOf(link) : whole ? '' : 'broken';
      return { from: place(hop.from), to: place(hop.to), look, notes: link && !link.cut ? ailments(link) : [] };
    }),
    chords: [
      ...(across.length > MOST_CHORDS ? [] : across).map((link) => ({ ends: link.ends, look: lookOf(link) })),
      ...hops.flatMap(({ from, to }) => detour(scene, from, to)).map((ends) => ({ ends, look: 'detour' })),
    ].map(({ ends: [from, to], look }) => ({ from: place(from), to: place(to), look })),
    token: row && {
      from: place(row.from),
      to: place(row.to),
      at: beside === null ? null : place(beside),
      look: isMiss(row.fate) ? 'miss' : row.cargo.length > 0 ? 'laden' : '',
      text: isMiss(row.fate) ? '✕' : `${row.cargo.length || ''}`,
    },
  };
  return (
    <>
      <div className="caption">
        <p>
          <span className="hint">{title}</span>{' '}
          <strong className={whole ? '' : 'miss'}>{headline && t(headline)}</strong>
        </p>
        <p className="line">{scene.line && t(scene.line)}</p>
      </div>
      <RingFigure {...picture} />
    </>
  );
}

const lookOf = ({ cut }: LinkScene): string => (cut ? 'cut' : 'faulty');

function ailments({ loss, delayMs }: LinkScene): string[] {
  return [...(loss > 0 ? [`${Math.round(loss * 100)}%`] : []), ...(delayMs > 0 ? [`${delayMs} ms`] : [])];
}

/** The two legs by which the present ring's token goes from one node to the next, if it cannot go straight. */
function detour({ sequence, epoch }: Scene, from: number, to: number): [number, number][] {
  const tokens = sequence.filter((line) => 'kind' in line);
  const last = tokens.findLast((row) => row.kind === 'token' && row.from === from && row.to === to);
  if (last?.epoch !== epoch || last.via === null) return [];
  return [
    [from, last.via],
    [last.via, to],
  ];
}

/** Where the token is, and what rides on it. */
export function Cargo({ scene, voice }: Lab): ReactElement {
  const { t, name } = voice;
  const row = scene.epoch && !scene.over ? scene.token?.row : undefined;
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

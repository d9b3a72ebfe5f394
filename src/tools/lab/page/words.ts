import type { Kind } from '../../../core/ring/wire/frames.js';
import type { Link } from '../../../ui/web/page/connection.js';
import type { Texts, Voice } from '../../../ui/words/voice.js';
import { shorten } from '../../figures/markup.js';
import type { Fate, FrameRow, Incident, NodeScene, Phase, Speed, Tally, TokenFault } from '../common/scene.js';

type Names<Key extends string> = Readonly<Record<Key, Texts>>;

export const LINK_WORDS: Names<Exclude<Link, 'open'>> = {
  connecting: { en: 'Connecting…', pt: 'Conectando…' },
  lost: { en: 'The lab does not answer. Trying again…', pt: 'O laboratório não responde. Tentando de novo…' },
  finished: { en: 'The lab has ended.', pt: 'O laboratório terminou.' },
  refused: {
    en: 'This link is not the present lab’s. Open the one that “anel lab” printed.',
    pt: 'Este link não é do laboratório atual. Abra o que o “anel lab” mostrou.',
  },
};

export const SPEED_WORDS: Names<Speed> = {
  paused: { en: 'Pause', pt: 'Pausa' },
  slow: { en: 'Slow', pt: 'Lento' },
  brisk: { en: 'Brisk', pt: 'Rápido' },
  real: { en: 'Real time', pt: 'Tempo real' },
};

export const FAULT_WORDS: Names<TokenFault> = {
  drop: { en: 'Drop the token', pt: 'Perder o token' },
  destroy: { en: 'Lose it for good', pt: 'Perdê-lo de vez' },
  double: { en: 'Add a second', pt: 'Pôr um segundo' },
  corrupt: { en: 'Corrupt a frame', pt: 'Corromper quadro' },
};

export const STATE_WORDS: Names<NodeScene['state']> = {
  down: { en: 'down', pt: 'parado' },
  unseen: { en: 'unseen', pt: 'sem sonda' },
  starting: { en: 'starting', pt: 'iniciando' },
  greeting: { en: 'greeting', pt: 'saudando' },
  linked: { en: 'linked', pt: 'ligado' },
  seeking: { en: 'seeking', pt: 'procurando' },
  stalled: { en: 'no majority', pt: 'sem maioria' },
  out: { en: 'out', pt: 'fora' },
  over: { en: 'finished', pt: 'terminou' },
};

export const PHASE_WORDS: Names<Phase> = {
  deal: { en: 'Dealing', pt: 'Dando cartas' },
  bids: { en: 'Bids', pt: 'Palpites' },
  tricks: { en: 'Tricks', pt: 'Vazas' },
  score: { en: 'Score', pt: 'Contagem' },
};

export const COUNTER_WORDS: Names<keyof Tally> = {
  laps: { en: 'laps', pt: 'voltas' },
  resends: { en: 'resends', pt: 'reenvios' },
  duplicates: { en: 'duplicates', pt: 'duplicatas' },
  checksum: { en: 'bad checksums', pt: 'checksums ruins' },
  relinks: { en: 'relinks', pt: 'religações' },
};

export const FATE_WORDS: Names<Fate> = {
  flying: { en: 'on its way', pt: 'a caminho' },
  taken: { en: 'arrived', pt: 'chegou' },
  lost: { en: 'lost', pt: 'perdido' },
  dropped: { en: 'dropped', pt: 'perdido' },
  destroyed: { en: 'lost for good', pt: 'perdido de vez' },
  duplicate: { en: 'duplicate', pt: 'duplicata' },
  doubled: { en: 'second token', pt: 'segundo token' },
  corrupted: { en: 'bad checksum', pt: 'checksum ruim' },
};

export const KIND_WORDS: Names<Kind> = {
  token: { en: 'Only its holder may speak.', pt: 'Só quem o segura pode falar.' },
  ack: { en: '“I got the token.”', pt: '“Recebi o token.”' },
  wake: { en: '“I want the token.”', pt: '“Quero o token.”' },
  hello: { en: '“These are my keys and settings.”', pt: '“Estas são minhas chaves e regras.”' },
  welcome: { en: '“A game has begun.”', pt: '“Um jogo já começou.”' },
  status: { en: '“I am here. Who else is?”', pt: '“Estou aqui. Quem mais?”' },
  propose: { en: '“I propose a new ring.”', pt: '“Proponho um anel novo.”' },
  promise: { en: '“I will take no older token.”', pt: '“Não aceito mais tokens antigos.”' },
  fetch: { en: '“Send me what I missed.”', pt: '“Mande o que eu perdi.”' },
  log: { en: '“This is what you missed.”', pt: '“Eis o que você perdeu.”' },
  forgery: { en: '“Someone forged an entry.”', pt: '“Alguém forjou uma entrada.”' },
};

export function isMiss(fate: Fate): boolean {
  return fate === 'lost' || fate === 'dropped' || fate === 'destroyed' || fate === 'corrupted';
}

/** Minutes, seconds and milliseconds. */
export function clockTime(ms: number): string {
  const whole = Math.round(ms);
  return `${Math.floor(whole / 60_000)}:${((whole % 60_000) / 1000).toFixed(3).padStart(6, '0')}`;
}

export function repairWords({ tone, repair }: Incident, { t }: Voice): string {
  if (!repair) return t({ en: 'Not repaired.', pt: 'Sem reparo.' });
  const ms = Math.round(repair.tookMs);
  // A restart or a mended link is no fault.
  if (tone === 'note') return t({ en: `Back on the ring in ${ms} ms.`, pt: `De volta ao anel em ${ms} ms.` });
  return t({ en: `Recovered in ${ms} ms.`, pt: `Resolvido em ${ms} ms.` });
}

/** Entries keep their names of the protocol, in every language. */
export function cargoWords({ cargo }: FrameRow, { name }: Voice): string[] {
  return cargo.map(
    ({ from, label, text }) => `${name(from)}: ${text === undefined ? label : `“${shorten(text, 24)}”`}`,
  );
}

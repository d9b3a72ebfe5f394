/** What partners whisper. A signal travels as a code, so that each reads it in their own language. */

import type { Texts, Voice } from './voice.js';

const SIGNALS = {
  '#best': { en: 'I have the best card', pt: 'Tenho a maior' },
  '#manilha': { en: 'I have a manilha', pt: 'Tenho manilha' },
  '#tantos': { en: 'I have tantos', pt: 'Tenho tantos' },
  '#good': { en: 'I have good cards', pt: 'Estou bem' },
  '#nothing': { en: 'I have nothing', pt: 'Não tenho nada' },
  '#mine': { en: 'Leave it to me', pt: 'Deixa comigo' },
  '#raise': { en: 'Raise!', pt: 'Pede truco!' },
  '#decide': { en: 'You decide', pt: 'Você decide' },
} as const satisfies Record<string, Texts>;

export type SignalCode = keyof typeof SIGNALS;

export interface Signal {
  /** The text to whisper. */
  readonly code: SignalCode;
  readonly label: string;
}

/** Tells a bot partner to answer the open question itself. */
export const YOU_DECIDE: SignalCode = '#decide';

export const RAISE: SignalCode = '#raise';

const ADVICE_PREFIX = '#advice ';
const ADVICE: ReadonlyMap<string, Texts> = new Map([
  ['accept', { en: 'accept', pt: 'aceitar' }],
  ['run', { en: 'run', pt: 'correr' }],
  ['raise', { en: 'raise', pt: 'aumentar' }],
]);

export function teamSignals(holding: SignalCode, { t }: Voice): Signal[] {
  const codes: SignalCode[] = ['#best', holding, '#good', '#nothing', '#mine', '#raise', YOU_DECIDE];
  return codes.map((code) => ({ code, label: t(SIGNALS[code]) }));
}

export function adviceCode(word: string): string {
  return ADVICE_PREFIX + word;
}

export function isSignal(text: string): boolean {
  return Object.hasOwn(SIGNALS, text);
}

export function isAdvice(text: string): boolean {
  return text.startsWith(ADVICE_PREFIX);
}

/** A whisper as its reader should see it. */
export function readWhisper(text: string, { t }: Voice): string {
  if (isAdvice(text)) {
    const word = text.slice(ADVICE_PREFIX.length);
    const { en, pt } = ADVICE.get(word) ?? { en: `say ${word}`, pt: `dizer ${word}` };
    return t({ en: `I would ${en}.`, pt: `Por mim, é ${pt}.` });
  }
  const signal = Object.entries(SIGNALS).find(([code]) => code === text);
  return signal ? t<string>(signal[1]) : text;
}

/** A message's or an event's fields as `name=value`, with seats by name and cards by face. It knows no game. */

import type { Card } from '../../core/table/game.js';
import type { Voice } from '../../ui/words/voice.js';

const SEAT_FIELDS = new Set(['seat', 'seats', 'dealer', 'winners', 'by']);
const CARD_FIELDS = new Set(['card', 'cards', 'manilhas']);

export function valuesText(fields: object, { name, t }: Voice, faceOf: (card: Card) => string): string {
  const show = (field: string, value: unknown): string => {
    if (value === null && SEAT_FIELDS.has(field)) return t({ en: 'nobody', pt: 'ninguém' });
    if (value === null && CARD_FIELDS.has(field)) return t({ en: 'hidden', pt: 'oculta' });
    if (typeof value === 'number' && SEAT_FIELDS.has(field)) return name(value);
    if (typeof value === 'string' && CARD_FIELDS.has(field)) return faceOf(value);
    if (Array.isArray(value)) return `[${value.map((item) => show(field, item)).join(', ')}]`;
    if (typeof value !== 'object' || value === null) return String(value);
    const pairs = Object.entries(value).map(([key, item]) =>
      /^\d+$/.test(key) ? `${name(Number(key))} ${show(field, item)}` : `${key} ${show(key, item)}`,
    );
    return `{${pairs.join(', ')}}`;
  };
  return Object.entries(fields)
    .filter(([field, value]) => field !== 'type' && field !== 'event' && value !== undefined)
    .map(([field, value]) => `${field}=${show(field, value)}`)
    .join(' ');
}

import { Box, Text } from 'ink';
import type { ReactNode } from 'react';
import type { Face } from '../../words/cards.js';
import type { TrickMark } from '../../words/game-words.js';
import { MARKS, SUIT_COLOURS, THEME } from '../fullscreen/theme.js';

export interface CardShape {
  readonly width: number;
  /** From 3. */
  readonly height: number;
}

interface CardProps {
  /** Null shows its back. */
  face: Face | null;
  shape: CardShape;
  /** A double border: the selected card. */
  selected?: boolean;
  /** How it stands in the trick. The winning card has a double border too. */
  mark?: TrickMark | undefined;
  /** How many columns the next card leaves in sight. */
  showing?: number;
}

const centred = (text: string, width: number, fill = ' '): string =>
  text.padStart(Math.floor((width + text.length) / 2), fill).padEnd(width, fill);

function inside(face: Face | null, width: number, height: number, overlapped: boolean): string[] {
  if (face === null) return Array.from({ length: height }, () => '░'.repeat(width));
  const { rank, symbol } = face;
  if (height === 1) return [centred(face.caption ? `${rank} ${symbol}` : rank + symbol, width)];
  // Only the left edge shows under the next card.
  if (overlapped) return [rank, symbol, ''].slice(0, height).map((text) => text.padEnd(width));
  if (height === 2) return [`${rank}${face.caption ? ' ' : ''}${symbol}`.padEnd(width), symbol.padStart(width)];
  return [rank.padEnd(width), centred(symbol, width), rank.padStart(width)];
}

export function Card({ face, shape, selected = false, mark, showing = shape.width }: CardProps): ReactNode {
  const width = shape.width - 2;
  const [topLeft, topRight, bottomLeft, bottomRight, across = '', side] =
    selected || mark === 'winning' ? '╔╗╚╝═║' : '╭╮╰╯─│';
  const rows = [
    [topLeft, (face?.manilha ? MARKS.manilha : '').padEnd(width - 1, across), mark ? MARKS[mark] : across, topRight],
    ...inside(face, width, shape.height - 2, showing < shape.width).map((row) => [side, row, side]),
    [bottomLeft, centred(face?.caption ?? '', width, across), bottomRight],
  ].map((parts) => parts.join('').slice(0, showing));
  const paper = mark === 'cancelled' ? THEME.greyPaper : face?.manilha ? THEME.goldPaper : THEME.paper;
  return (
    <Box width={showing} height={shape.height} flexShrink={0}>
      <Text backgroundColor={face ? paper : THEME.back} color={face ? SUIT_COLOURS[face.suit] : THEME.backPattern}>
        {rows.join('\n')}
      </Text>
    </Box>
  );
}

/** The corners of a card that is yet to be played. */
export function EmptyPlace({ shape, drawn }: { shape: CardShape; drawn: boolean }): ReactNode {
  const gap = ' '.repeat(shape.width - 2);
  return (
    <Box {...shape} flexShrink={0}>
      {drawn && <Text color={THEME.rim}>{`╭${gap}╮${'\n'.repeat(shape.height - 1)}╰${gap}╯`}</Text>}
    </Box>
  );
}

/** Cards within a line of text. */
export function Chips({ faces }: { faces: readonly Face[] }): ReactNode {
  return faces.map((face, at) => (
    <Text key={face.card}>
      {at > 0 && ' '}
      <Text backgroundColor={face.manilha ? THEME.goldPaper : THEME.paper} color={SUIT_COLOURS[face.suit]}>
        {face.rank + face.symbol + (face.manilha ? MARKS.manilha : '')}
      </Text>
    </Text>
  ));
}

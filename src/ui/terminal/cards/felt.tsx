/** The seats round the table, each with the card that it has played. */

import { Box, Text } from 'ink';
import type { ReactNode } from 'react';
import type { CardScene, SeatFeed, SeatScene } from '../../screen/index.js';
import { LABELS, TRICK_MARKS } from '../../words/labels.js';
import { MARKS, THEME } from '../fullscreen/theme.js';
import { Card, type CardShape, Chips, EmptyPlace } from './card.js';

/** By the number of seats: which sits in each cell of a 3 × 3 grid. The viewer is 0, and play goes to the right. */
const PLACES: Readonly<Record<number, readonly string[]>> = {
  2: ['.1.', '...', '.0.'],
  3: ['2.1', '...', '.0.'],
  4: ['.2.', '3.1', '.0.'],
  5: ['3.2', '4.1', '.0.'],
  6: ['432', '...', '501'],
  7: ['4.3', '5.2', '601'],
  8: ['543', '6.2', '701'],
};
/** With more seats, a card on the right would lie against its neighbour's, so it keeps to the right of its name. */
const MOST_MIRRORED = 5;
const MOST_BACKS = 5;

interface FeltProps {
  scene: CardScene;
  feed: SeatFeed;
  shape: CardShape;
  width: number;
}

export function Felt({ scene, feed, shape, width }: FeltProps): ReactNode {
  const third = Math.floor((width - 2) / 3);
  // Three seats down one side need every spare row between them.
  const spacing = scene.seats.length > 6 && shape.height === 3 ? 'space-between' : 'space-evenly';
  const seat = (place: string | undefined, cardFirst: boolean): ReactNode => {
    const sitter = scene.seats[Number(place)];
    return (
      sitter && <Seat {...{ sitter, feed, shape, cardFirst }} own={place === '0'} room={third - shape.width - 1} />
    );
  };
  return (
    <Box flexGrow={1} backgroundColor={THEME.felt} paddingX={1} flexDirection="column" justifyContent={spacing}>
      {PLACES[scene.seats.length]?.map(([left, middle, right], row) => (
        <Box key={row} height={shape.height} justifyContent="center" flexShrink={0}>
          {left !== '.' && <Box width={third}>{seat(left, false)}</Box>}
          <Box width={third} justifyContent="center">
            {row === 1 ? <Centre scene={scene} feed={feed} /> : seat(middle, false)}
          </Box>
          {right !== '.' && <Box width={third}>{seat(right, scene.seats.length <= MOST_MIRRORED)}</Box>}
          {/* Alone in its row, a seat moves over so that its card lies in the middle. */}
          {row !== 1 && left === '.' && <Box width={third - shape.width} />}
        </Box>
      ))}
    </Box>
  );
}

function Centre({ scene: { vira, manilhas, trick }, feed }: Pick<FeltProps, 'scene' | 'feed'>): ReactNode {
  const marks = [...new Set(trick.flatMap(({ mark }) => mark ?? []))].sort().reverse();
  return (
    <Box flexDirection="column" alignItems="center" justifyContent="center">
      {vira && (
        <Text color={THEME.faint}>
          {feed.voice.t(LABELS.vira)} <Chips faces={[vira]} />
        </Text>
      )}
      {manilhas.length > 0 && (
        <Text color={THEME.gold}>
          {MARKS.manilha} {vira ? `manilha ${manilhas[0]?.rank}` : manilhas.map(({ short }) => short).join(' < ')}
        </Text>
      )}
      <Text color={THEME.chalk} wrap="truncate">
        {marks.map((mark) => `${MARKS[mark]} ${feed.voice.t(TRICK_MARKS[mark])}`).join('  ') || ' '}
      </Text>
    </Box>
  );
}

interface SeatProps extends Pick<FeltProps, 'feed' | 'shape'> {
  sitter: SeatScene;
  own: boolean;
  cardFirst: boolean;
  /** Columns for the words. */
  room: number;
}

function Seat({ sitter, feed, shape, own, cardFirst, room }: SeatProps): ReactNode {
  const { seat, name, facts, played, out, tookTrick } = sitter;
  const toMove = sitter.toMove && !feed.holding;
  const call = feed.health.isAway(seat) ? feed.voice.t(LABELS.away) : (feed.calls.get(seat) ?? sitter.badge);
  const bright = toMove || tookTrick ? THEME.gold : THEME.chalk;
  return (
    <Box flexDirection={cardFirst ? 'row-reverse' : 'row'} gap={1} alignItems="center">
      <Box width={room} flexDirection="column" alignItems={cardFirst ? 'flex-start' : 'flex-end'}>
        <Box width={room} justifyContent={cardFirst ? 'flex-start' : 'flex-end'}>
          <Mark shown={toMove || tookTrick} text={`${tookTrick ? MARKS.took : MARKS.turn} `} />
          <Text wrap="truncate" bold={!out} strikethrough={out} color={out ? THEME.faint : bright}>
            {name}
          </Text>
          <Mark shown={sitter.dealer && !out} text={` ${MARKS.baton}`} />
        </Box>
        <Text wrap="truncate" color={THEME.faint}>
          {facts[0]}
          {!own && <Held hand={sitter.hand} />}
        </Text>
        {call === undefined ? (
          <Text wrap="truncate" color={THEME.chalk}>
            {facts[1] ?? ' '}
          </Text>
        ) : (
          <Text wrap="truncate" bold color={THEME.ink} backgroundColor={THEME.gold}>{` ${call} `}</Text>
        )}
      </Box>
      {played === undefined ? (
        <EmptyPlace shape={shape} drawn={!out} />
      ) : (
        <Card face={played} shape={shape} mark={sitter.mark} />
      )}
    </Box>
  );
}

function Mark({ shown, text }: { shown: boolean; text: string }): ReactNode {
  return (
    shown && (
      <Box flexShrink={0}>
        <Text color={THEME.gold}>{text}</Text>
      </Box>
    )
  );
}

function Held({ hand }: Pick<SeatScene, 'hand'>): ReactNode {
  if (hand.length === 0) return null;
  const faces = hand.flatMap(({ face }) => face ?? []);
  const backs = hand.length > MOST_BACKS ? `${MARKS.card}×${hand.length}` : MARKS.card.repeat(hand.length);
  return <Text color={THEME.backPattern}> {faces.length > 0 ? <Chips faces={faces} /> : backs}</Text>;
}

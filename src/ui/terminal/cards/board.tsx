import { Box, Text } from 'ink';
import type { ReactNode } from 'react';
import { type CardView, cardScene } from '../../screen/index.js';
import type { CardWords, HandCard, Lesson } from '../../words/game-words.js';
import { LABELS, TRICK_MARKS } from '../../words/labels.js';
import type { Voice } from '../../words/voice.js';
import type { Board, BoardProps, KeyHelp } from '../fullscreen/board.js';
import type { Chooser } from '../fullscreen/chooser.js';
import type { Size } from '../fullscreen/layout.js';
import { THEME } from '../fullscreen/theme.js';
import { SCREEN_WORDS } from '../fullscreen/words.js';
import { Card, type CardShape } from './card.js';
import { Felt } from './felt.js';

/** With this many rows, cards are drawn at their full height. */
const ROOMY_ROWS = 24;
/** An overlapped card still shows its edge and a 10. */
const NARROWEST = 3;
const MOST_NAMED = 6;

interface CardTableProps extends BoardProps<CardView> {
  words: CardWords;
}

const KEYS: readonly KeyHelp[] = [
  ['←→', LABELS.choose],
  ['Enter', LABELS.play],
];

export function cardBoard(props: CardTableProps): Board {
  return {
    marks: SCREEN_WORDS.marks,
    keys: props.chooser ? KEYS : [],
    draw: (size) => <CardTable {...props} {...size} />,
    illustrate: ({ cards = [] }) => <Examples cards={cards} voice={props.feed.voice} />,
    press: (key, ready) => (ready ? props.chooser?.press(key) : undefined),
  };
}

const EXAMPLE: CardShape = { width: 8, height: 4 };

function Examples({ cards, voice }: { cards: NonNullable<Lesson['cards']>; voice: Voice }): ReactNode {
  return cards.map(({ face, caption, mark }, at) => (
    <Box key={at} flexDirection="column" alignItems="center" paddingX={1}>
      <Card face={face} shape={EXAMPLE} mark={mark} />
      <Text wrap="truncate">{caption || (mark ? voice.t(TRICK_MARKS[mark]) : ' ')}</Text>
    </Box>
  ));
}

/** The felt, and under it the viewer's own cards. */
function CardTable(props: CardTableProps & Size): ReactNode {
  const { view, words, feed, keyboard, chooser, columns: width, rows: height } = props;
  const scene = cardScene(view, words, feed.voice, { lingering: feed.lingering, covered: keyboard.covered });
  const hand = scene.seats[0]?.hand ?? [];
  // A wider hand leaves no room beside it.
  const nicknames =
    hand.length > MOST_NAMED
      ? []
      : hand.flatMap(({ face }) => (face?.nickname ? `${face.short} ${face.nickname}` : []));
  const roomy = height >= ROOMY_ROWS;
  const cardWidth = words.captioned ? 8 : roomy ? 7 : 6;
  const held = { width: cardWidth, height: roomy ? 5 : 4 };
  return (
    <Box flexDirection="column" width={width} height={height} backgroundColor={THEME.felt}>
      <Felt scene={scene} feed={feed} width={width} shape={{ width: cardWidth, height: roomy ? 5 : 3 }} />
      <Box height={held.height + 1} justifyContent="center" flexShrink={0}>
        <Hand cards={hand} chooser={chooser} shape={held} width={width} />
      </Box>
      <Box position="absolute" marginTop={height - held.height} marginLeft={3}>
        <Text color={THEME.faint}>{[...scene.secrets, ...nicknames].join('\n')}</Text>
      </Box>
    </Box>
  );
}

interface HandProps {
  cards: readonly HandCard[];
  chooser: Chooser | undefined;
  shape: CardShape;
  width: number;
}

function Hand({ cards, chooser, shape, width }: HandProps): ReactNode {
  const fitting = Math.floor((width - shape.width) / Math.max(1, cards.length - 1));
  const step = Math.max(NARROWEST, Math.min(shape.width + 1, fitting));
  return cards.map(({ slot, face }, at) => {
    const key = chooser?.choices.find((choice) => choice.slot === slot)?.key ?? '';
    const selected = chooser?.selected?.slot === slot;
    const room = at === cards.length - 1 ? Math.min(shape.width, width - at * step) : step;
    const showing = Math.min(room, shape.width);
    return (
      <Box key={slot} flexDirection="column" width={room} flexShrink={0}>
        <Card face={selected && chooser?.faceDown ? null : face} shape={shape} selected={selected} showing={showing} />
        <Box width={Math.min(step, shape.width)} justifyContent="center">
          <Text bold={selected} inverse={selected} color={selected ? THEME.gold : THEME.faint}>
            {selected && step > 3 ? ` ${key} ` : key}
          </Text>
        </Box>
      </Box>
    );
  });
}

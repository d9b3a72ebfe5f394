/** The lines under the table: what is asked, or whom the game waits for. */

import { Box, Text } from 'ink';
import type { ReactNode } from 'react';
import type { SeatFeed } from '../../screen/index.js';
import { type Choice, FACE_DOWN_KEY } from '../../words/game-words.js';
import { awaiting, handOver, LABELS } from '../../words/labels.js';
import { inert } from '../../words/voice.js';
import type { Chooser } from './chooser.js';
import type { Interaction } from './interaction.js';
import { Prose } from './prose.js';
import { MARKS, THEME } from './theme.js';

export function Question({ ui, feed }: { ui: Interaction; feed: SeatFeed }): ReactNode {
  const { overlay, chooser } = ui;
  const { voice, turn, view, words, ending } = feed;
  if (overlay?.kind === 'leave') return <Headline text={voice.t(LABELS.leave)} />;
  if (overlay?.kind === 'chat') {
    const to = voice.t(overlay.audience === 'all' ? LABELS.toAll : LABELS.toPartner);
    return (
      <Box>
        <Box flexShrink={0}>
          <Text bold color={overlay.audience === 'all' ? THEME.accent : THEME.secret}>{`${to}: `}</Text>
        </Box>
        <Text wrap="truncate-start">{`${inert(overlay.text)}▏`}</Text>
      </Box>
    );
  }
  if (ending !== undefined)
    return (
      <Prose>
        <Headline text={ending} />
      </Prose>
    );
  if (turn && !chooser) return <Headline text={handOver(turn.seat, voice)} />;
  if (chooser) return <Asked chooser={chooser} feed={feed} named={ui.keyboard.shared} />;
  const waiting = words && !feed.holding ? words.waiting.filter((seat) => seat !== view?.seat) : [];
  const idle = words?.shuffling ? voice.t(LABELS.shuffling) : ' ';
  return (
    <Text dimColor wrap="truncate">
      {waiting.length > 0 ? awaiting(waiting, voice) : idle}
    </Text>
  );
}

function Headline({ text }: { text: string }): ReactNode {
  return <Text bold color={THEME.accent}>{`${MARKS.turn} ${text}`}</Text>;
}

function Asked({ chooser, feed, named }: { chooser: Chooser; feed: SeatFeed; named: boolean }): ReactNode {
  const { voice, advice, turn } = feed;
  const { question, details, read } = chooser.prompt;
  const calls = read ? [] : chooser.choices.filter(({ slot }) => slot === undefined);
  return (
    <>
      <Box flexWrap="wrap" columnGap={2}>
        <Text wrap="truncate">
          <Headline text={named && turn ? `${voice.name(turn.seat)} · ${question}` : question} />
        </Text>
        {[...advice].map(([seat, said]) => (
          <Text key={seat} wrap="truncate" color={THEME.secret}>
            {said}
          </Text>
        ))}
      </Box>
      <Box flexWrap="wrap" columnGap={1}>
        {details.map((detail) => (
          <Text key={detail}>{detail}</Text>
        ))}
      </Box>
      <Box flexWrap="wrap">
        {calls.map(({ key, label, tone }) => (
          <Button key={key} shortcut={key} label={label} tone={tone} selected={key === chooser.selected?.key} />
        ))}
        {chooser.mayHide && (
          <Button shortcut={FACE_DOWN_KEY} label={`${voice.t(LABELS.faceDown)} ${chooser.faceDown ? '☑' : '☐'}`} />
        )}
      </Box>
    </>
  );
}

const TONES = { accepts: THEME.good, declines: THEME.bad } as const;

interface ButtonProps extends Pick<Choice, 'label' | 'tone'> {
  shortcut: string;
  selected?: boolean;
}

function Button({ shortcut, label, tone, selected }: ButtonProps): ReactNode {
  return (
    <Box flexShrink={0}>
      <Text inverse={selected ?? false} color={tone && TONES[tone]}>
        {selected ? '[' : ' '}
        <Text bold color={selected || tone ? undefined : THEME.accent}>
          {shortcut}
        </Text>
        {label !== shortcut && ` ${label}`}
        {selected ? ']' : ' '}
      </Text>
    </Box>
  );
}

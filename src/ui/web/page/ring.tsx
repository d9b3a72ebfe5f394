import type { ReactNode } from 'react';
import type { Texts } from '../../words/voice.js';
import type { Session } from './session.js';
import { PAGE } from './words.js';

const RADIUS = 34;

export function ringState({ link, feed }: Session): { tone: 'good' | 'bad' | 'idle'; words: Texts } {
  if (link === 'finished') return { tone: 'idle', words: PAGE.ringClosed };
  if (link !== 'open') return { tone: 'idle', words: PAGE.ringUnknown };
  if (feed.health.gathering) return { tone: 'idle', words: PAGE.ringGathering };
  if (feed.troubles().length > 0) return { tone: 'bad', words: PAGE.ringTroubled };
  if (!feed.view) return { tone: 'idle', words: PAGE.ringGathering };
  return { tone: 'good', words: PAGE.ringWhole };
}

/** Numbered names, such as `Player 2`, differ only at their end. */
function initial(name: string): string | undefined {
  return / (\d)$/.exec(name)?.[1] ?? [...name][0];
}

/** The nodes round their ring, in its order. One that is off it is hollow. */
export function Ring({ session }: { session: Session }): ReactNode {
  const { health, voice } = session.feed;
  const { tone, words } = ringState(session);
  const [first] = session.seats.flatMap(({ id }, at) => (id === session.seat ? at : []));
  return (
    <svg className={`ring ${tone}`} viewBox="-50 -50 100 100" role="img" aria-label={voice.t(words)}>
      <circle className="wire" r={RADIUS} />
      {session.seats.map(({ id }, at) => {
        const angle = (2 * Math.PI * (at - (first ?? 0))) / session.seats.length;
        const linked = !health.isAway(id) && (health.members.length === 0 || health.members.includes(id));
        const place = `translate(${RADIUS * Math.sin(angle)} ${RADIUS * Math.cos(angle)})`;
        return (
          <g key={id} className={linked ? 'node' : 'node off'} transform={place}>
            <circle r="12" />
            <text y="4.5">{initial(voice.name(id))}</text>
          </g>
        );
      })}
    </svg>
  );
}

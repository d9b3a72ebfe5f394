import type { ReactNode } from 'react';
import type { CardScene, SeatFeed, SeatScene } from '../../../screen/index.js';
import { CARDS, type Face } from '../../../words/cards.js';
import { LABELS, TRICK_MARKS } from '../../../words/labels.js';
import type { Voice } from '../../../words/voice.js';
import { PAGE } from '../words.js';
import { Card } from './card.js';

const MOST_BACKS = 5;

export function cardName(face: Face | null, { t }: Voice): string {
  if (!face) return t(LABELS.faceDown);
  return face.manilha && face.caption === undefined
    ? [face.name, 'manilha', face.nickname].filter(Boolean).join(', ')
    : face.name;
}

/** The seats round the table, with the viewer's at the bottom and the next to play on its right. */
export function Felt({ scene, feed, onTouch }: { scene: CardScene; feed: SeatFeed; onTouch(): void }): ReactNode {
  const { voice } = feed;
  const [own, ...others] = scene.seats;
  const perSide = Math.floor(others.length / 3);
  const sides = {
    right: others.slice(0, perSide),
    top: others.slice(perSide, others.length - perSide),
    left: others.slice(others.length - perSide),
  };
  return (
    <section
      className="felt seats"
      aria-label={voice.t(PAGE.table)}
      data-crowded={scene.seats.length > 4}
      onPointerUp={onTouch}
    >
      {Object.entries(sides).map(([side, seats]) => (
        <div key={side} className={`side ${side}`}>
          {seats.map((seat) => (
            <Seat key={seat.seat} seat={seat} feed={feed}>
              <Held seat={seat} voice={voice} />
            </Seat>
          ))}
        </div>
      ))}
      <Trick scene={scene} voice={voice} />
      <div className="side bottom">
        <div className="vira">
          {scene.vira && (
            <>
              <div role="img" aria-label={`${voice.t(LABELS.vira)}: ${scene.vira.name}`}>
                <Card face={scene.vira} />
              </div>
              <span className="caption" aria-hidden="true">
                {voice.t(LABELS.vira)}
              </span>
            </>
          )}
        </div>
        {own && <Seat seat={own} feed={feed} />}
        <div className="notes">
          {scene.manilhas.length > 0 && (
            <p>
              {voice.t(LABELS.manilhas)} <b>{scene.manilhas.map(({ short }) => short).join(' ')}</b>
            </p>
          )}
          {scene.secrets.map((secret) => (
            <b key={secret}>{secret}</b>
          ))}
        </div>
      </div>
    </section>
  );
}

function Seat({ seat, feed, children }: { seat: SeatScene; feed: SeatFeed; children?: ReactNode }): ReactNode {
  const { t } = feed.voice;
  const away = feed.health.isAway(seat.seat);
  const toMove = seat.toMove && feed.ending === undefined;
  const signal = feed.signals.get(seat.seat);
  const call = feed.calls.get(seat.seat);
  return (
    <div className="seat" data-to-move={toMove} data-out={seat.out} data-away={away}>
      {children}
      <div className="plate">
        <h2>{seat.name}</h2>
        {seat.dealer && (
          <span className="baton" role="img" title={t(LABELS.dealer)} aria-label={t(LABELS.dealer)}>
            {t(LABELS.dealer).charAt(0)}
          </span>
        )}
        {[...(away ? [t(LABELS.away)] : []), ...seat.facts].map((fact) => (
          <p key={fact}>{fact}</p>
        ))}
        {seat.badge && <p className="won">{seat.badge}</p>}
        {signal && <p className="signal">“{signal}”</p>}
        {toMove && <span className="unseen">{t(PAGE.toMove)}</span>}
      </div>
      {call && (
        <p key={call} className="shout">
          {call}
        </p>
      )}
    </div>
  );
}

function Held({ seat: { hand }, voice }: { seat: SeatScene; voice: Voice }): ReactNode {
  const shown = hand.some(({ face }) => face);
  const label = shown ? voice.list(hand.map(({ face }) => cardName(face, voice))) : voice.count(hand.length, CARDS);
  return (
    <div className={shown ? 'held shown' : 'held'} role="img" aria-label={label}>
      {(shown ? hand : hand.slice(0, MOST_BACKS)).map(({ slot, face }) => (
        <Card key={slot} face={face} />
      ))}
      {!shown && hand.length > MOST_BACKS && <span>{hand.length}</span>}
    </div>
  );
}

/** Each card lies on its player's side of the middle. */
function Trick({ scene, voice }: { scene: CardScene; voice: Voice }): ReactNode {
  return (
    <ol className="trick" aria-label={voice.t(LABELS.onTable)} data-finished={scene.finished}>
      {scene.trick.map((seat) => {
        const angle = (2 * Math.PI * scene.seats.indexOf(seat)) / scene.seats.length;
        const face = seat.played ?? null;
        const mark = seat.mark && voice.t(seat.tookTrick ? PAGE.tookTrick : TRICK_MARKS[seat.mark]);
        return (
          <li
            key={`${seat.seat} ${face?.card}`}
            aria-label={`${seat.name}: ${cardName(face, voice)}${mark ? `, ${mark}` : ''}`}
            data-mark={seat.mark}
            style={{ '--x': Math.sin(angle).toFixed(3), '--y': Math.cos(angle).toFixed(3) }}
          >
            <Card face={face} />
            {mark && (
              <b className="mark" aria-hidden="true">
                {mark}
              </b>
            )}
            <span aria-hidden="true">{seat.name}</span>
          </li>
        );
      })}
    </ol>
  );
}

import type { ReactElement } from 'react';
import type { Voice } from '../../../../ui/words/voice.js';
import { RingFigure } from '../../../lab/page/ring-figure.js';
import { STATE_WORDS } from '../../../lab/page/words.js';
import type { Scene } from '../common/scene.js';

export function Ring({ scene, voice: { t } }: { scene: Scene; voice: Voice }): ReactElement {
  const { stations, guest, leader, everyone } = scene;
  const role = everyone === null ? { en: 'baton', pt: 'bastão' } : { en: 'maker', pt: 'gerador' };
  const student = t({ en: 'student', pt: 'aluno' });
  const hop = scene.hops.at(-1);
  return (
    <>
      <div className="caption">
        <p>
          <span className="hint">
            {t(everyone === null ? { en: 'Game ring', pt: 'Anel do jogo' } : { en: 'Text ring', pt: 'Anel de texto' })}
          </span>{' '}
          <strong>{scene.dialect}</strong>
        </p>
      </div>
      <RingFigure
        label={stations.map(({ name }) => name).join(', ')}
        speed={scene.speed}
        nodes={stations.map(({ name, state }, lane) => ({
          name,
          look: lane === guest ? `${state} guest` : state,
          state: state !== 'linked' ? t(STATE_WORDS[state]) : lane === guest ? student : undefined,
          badge: lane === leader ? t(role) : undefined,
        }))}
        arcs={stations.map((_, from) => ({ from, to: (from + 1) % stations.length, look: '' }))}
        chords={[]}
        // The latest datagram: half way while it flies or if it was lost, and then beside the station that it reached.
        token={
          hop && {
            from: hop.from,
            to: hop.to,
            at: scene.flying || hop.lost ? null : hop.to,
            look: hop.lost ? 'miss' : hop.isToken ? '' : 'laden',
            text: hop.lost ? '✕' : '',
          }
        }
      />
    </>
  );
}

import { type ReactElement, useState } from 'react';
import { connect, type Link } from '../../../../ui/web/page/connection.js';
import { makeVoice, type Texts, type Voice } from '../../../../ui/words/voice.js';
import { sequenceSvg } from '../../../figures/sequence.js';
import { Diagram } from '../../../lab/page/diagram.js';
import { download } from '../../../lab/page/lab.js';
import { Act, Banner, Header, NewsList, useLanguage } from '../../../lab/page/shell.js';
import { sequenceOf } from '../../diagram/sequence.js';
import { type Command, FAULTS, type Fault, type PageMessage, type Scene } from '../common/scene.js';
import { Ring } from './ring.js';

interface Props {
  scene: Scene;
  voice: Voice;
  send(command: Command): void;
}

const FAULT_WORDS: Readonly<Record<Fault, Texts>> = {
  drop: { en: 'Lose the next', pt: 'Perder o próximo' },
  double: { en: 'Double the next', pt: 'Duplicar o próximo' },
  damage: { en: 'Damage a frame', pt: 'Danificar quadro' },
};

export function App(): ReactElement {
  const [language, switchLanguage] = useLanguage();
  const [link, setLink] = useState<Link>('connecting');
  const [shown, setShown] = useState<PageMessage>();
  const [send] = useState(() => connect<PageMessage, Command>({ link: setLink, message: setShown }));
  const voice = makeVoice(language, []);
  const { t } = voice;
  const banner = <Banner link={link} voice={voice} />;
  if (!shown) return <main className="empty">{banner}</main>;

  const { scene, mayControl } = shown;
  const faults = FAULTS.filter((fault) => fault !== 'damage' || scene.everyone !== null);
  return (
    <div className="lab">
      <Header
        title={{ en: 'classroom', pt: 'sala de aula' }}
        voice={voice}
        speed={scene.speed}
        send={mayControl ? send : undefined}
        switchLanguage={switchLanguage}
      />
      {banner}
      <main>
        <section className="stage">
          <Ring scene={scene} voice={voice} />
          <p className="datagram">{scene.hops.at(-1)?.datagram}</p>
          {mayControl && scene.everyone !== null && <TextForm scene={scene} voice={voice} send={send} />}
        </section>
        <section className="desk">
          <NewsList news={scene.news} voice={voice} />
          {mayControl && (
            <div className="faults">
              {faults.map((fault) => (
                <Act key={fault} className="danger" onPress={() => send({ type: 'strike', fault })}>
                  {t(FAULT_WORDS[fault])}
                </Act>
              ))}
              <Act onPress={() => send({ type: 'restart' })}>{t({ en: 'Start again', pt: 'Recomeçar' })}</Act>
            </div>
          )}
          <div className="panel">
            <Record scene={scene} voice={voice} send={send} />
          </div>
        </section>
      </main>
    </div>
  );
}

/** The sequence diagram, or what the student's program has printed. */
function Record({ scene: { stations, guest, hops, output }, voice: { t } }: Props): ReactElement {
  const [printed, setPrinted] = useState(false);
  const sequence = sequenceOf({ lanes: stations.map(({ name }) => name), subject: guest, hops });
  return (
    <div className="sequence">
      {printed ? (
        <div className="scroll live">
          <p className="printed">{output}</p>
        </div>
      ) : (
        <Diagram sequence={sequence} keys={hops} label={t({ en: 'Datagrams', pt: 'Datagramas' })} />
      )}
      <div className="row">
        <label className="check">
          <input
            type="checkbox"
            disabled={output === ''}
            checked={printed}
            onChange={({ target }) => setPrinted(target.checked)}
          />
          {t({ en: 'What the program prints', pt: 'O que o programa imprime' })}
        </label>
        <Act onPress={() => download('anel-sequence.svg', 'image/svg+xml', sequenceSvg(sequence))}>
          {t({ en: 'Export SVG', pt: 'Exportar SVG' })}
        </Act>
      </div>
    </div>
  );
}

function TextForm({ scene: { stations, guest, everyone }, voice: { t }, send }: Props): ReactElement {
  const names = stations.map(({ name }) => name);
  const nobody = t({ en: 'Nobody', pt: 'Ninguem' });
  return (
    <form
      className="row"
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        send({
          type: 'say',
          from: Number(form.get('from')),
          to: String(form.get('to')),
          text: String(form.get('text')),
        });
      }}
    >
      <select name="from" aria-label={t({ en: 'From', pt: 'De' })}>
        {names.map(
          (name, lane) =>
            lane !== guest && (
              <option key={name} value={lane}>
                {name}
              </option>
            ),
        )}
      </select>
      →
      <select name="to" aria-label={t({ en: 'To', pt: 'Para' })} defaultValue={names[1]}>
        {[...names, everyone, nobody].map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <input
        type="text"
        name="text"
        required
        maxLength={200}
        aria-label={t({ en: 'Text to send', pt: 'Texto a enviar' })}
        placeholder="ola"
      />
      <button type="submit" className="good">
        {t({ en: 'Send', pt: 'Enviar' })}
      </button>
    </form>
  );
}

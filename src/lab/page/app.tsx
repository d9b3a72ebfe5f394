import { type ReactElement, useEffect, useState } from 'react';
import { connect, type Link } from '../../players/web/page/connection.js';
import { type Language, languageOf, makeVoice, type Texts } from '../../players/words/voice.js';
import type { Inspection, PageMessage, Scene } from '../scene.js';
import { Network, Nodes, SpeedControls, TextForm, TokenFaults } from './controls.js';
import { CounterTable, Totals } from './counters.js';
import { Inspector } from './inspector.js';
import { download, type Lab } from './lab.js';
import { Cargo, RingFigure } from './ring.js';
import { Sequence } from './sequence.js';
import { LINK_WORDS } from './words.js';

const TABS = ['sequence', 'frame', 'nodes', 'links', 'text', 'counters'] as const;
type Tab = (typeof TABS)[number];
const CONTROL_TABS: readonly Tab[] = ['nodes', 'links', 'text'];
const TAB_WORDS: Readonly<Record<Tab, Texts>> = {
  sequence: { en: 'Sequence', pt: 'Sequência' },
  frame: { en: 'Frame', pt: 'Quadro' },
  nodes: { en: 'Nodes', pt: 'Nós' },
  links: { en: 'Links', pt: 'Enlaces' },
  text: { en: 'Text', pt: 'Texto' },
  counters: { en: 'Counters', pt: 'Contadores' },
};

export function App(): ReactElement {
  const [language, setLanguage] = useState<Language>(languageOf(navigator.language));
  const [link, setLink] = useState<Link>('connecting');
  const [shown, setShown] = useState<{ scene: Scene; mayControl: boolean }>();
  const [inspection, setInspection] = useState<Inspection | null>(null);
  const [tab, setTab] = useState<Tab>('sequence');
  const [send] = useState(() =>
    connect<PageMessage, Parameters<Lab['send']>[0]>({
      link: setLink,
      message(message) {
        if (message.type === 'scene') setShown(message);
        else if (message.type === 'csv') download(`anel-${message.table}.csv`, 'text/csv', message.text);
        else {
          setInspection(message.inspection);
          setTab('frame');
        }
      },
    }),
  );
  useEffect(() => {
    document.documentElement.lang = language === 'pt' ? 'pt-BR' : 'en';
  }, [language]);

  const voice = makeVoice(language, shown?.scene.nodes ?? []);
  const { t } = voice;
  const banner = link !== 'open' && (
    <p role="alert" className="banner">
      {t(LINK_WORDS[link])}
    </p>
  );
  if (!shown) return <main className="empty">{banner}</main>;

  const lab: Lab = { scene: shown.scene, voice, send };
  const mayControl = shown.mayControl;
  const panels: Record<Tab, ReactElement> = {
    sequence: <Sequence {...lab} />,
    frame: <Inspector {...lab} chosen={inspection} onFollow={() => setInspection(null)} />,
    nodes: <Nodes {...lab} />,
    links: <Network {...lab} />,
    text: <TextForm {...lab} />,
    counters: <CounterTable {...lab} />,
  };
  return (
    <div className="lab">
      {banner}
      <header>
        <h1>
          anel <span>{t({ en: 'lab', pt: 'laboratório' })}</span>
        </h1>
        <SpeedControls {...lab} mayControl={mayControl} />
        <button type="button" className="language" onClick={() => setLanguage(language === 'en' ? 'pt' : 'en')}>
          {t({ en: 'Português', pt: 'English' })}
        </button>
      </header>
      <main>
        <section className="stage" aria-label={t({ en: 'The ring', pt: 'O anel' })}>
          <RingFigure {...lab} />
          <Cargo {...lab} />
          <Totals {...lab} />
        </section>
        <section className="desk">
          <News {...lab} />
          {mayControl && <TokenFaults {...lab} />}
          <nav className="tabs">
            {TABS.filter((one) => mayControl || !CONTROL_TABS.includes(one)).map((one) => (
              <button type="button" key={one} aria-pressed={one === tab} onClick={() => setTab(one)}>
                {t(TAB_WORDS[one])}
              </button>
            ))}
          </nav>
          <div className="panel">{panels[tab]}</div>
        </section>
      </main>
    </div>
  );
}

function News({ scene, voice: { t } }: Lab): ReactElement {
  return (
    <div role="log" className="news" aria-label={t({ en: 'What happened', pt: 'O que aconteceu' })}>
      {scene.news.toReversed().map(({ id, tone, text }) => (
        <p key={id} className={tone} data-id={id}>
          {t(text)}
        </p>
      ))}
    </div>
  );
}

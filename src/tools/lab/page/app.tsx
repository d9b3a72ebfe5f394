import { type ReactElement, type ReactNode, useEffect, useRef, useState } from 'react';
import type { Link } from '../../../ui/web/page/connection.js';
import { makeVoice, type Texts, type Voice } from '../../../ui/words/voice.js';
import type { Evidence, Incident, Inspection, Lesson, PageMessage, Scene } from '../common/scene.js';
import { Network, Nodes, TextForm, TokenFaults } from './controls.js';
import { CounterTable, Totals } from './counters.js';
import { Inspector } from './inspector.js';
import { download, type Lab, type Send } from './lab.js';
import { lessonReport } from './report.js';
import { Cargo, Ring } from './ring.js';
import { Sequence } from './sequence.js';
import { Banner, Header, NewsList, useLanguage } from './shell.js';
import { TableSaver } from './table-saver.js';
import { SaveReport, Timeline } from './timeline.js';

const TABS = ['sequence', 'timeline', 'frame', 'nodes', 'links', 'text', 'counters'] as const;
type Tab = (typeof TABS)[number];
const CONTROL_TABS: readonly Tab[] = ['nodes', 'links', 'text'];
const TAB_WORDS: Readonly<Record<Tab, Texts>> = {
  sequence: { en: 'Sequence', pt: 'Sequência' },
  timeline: { en: 'Timeline', pt: 'Histórico' },
  frame: { en: 'Frame', pt: 'Quadro' },
  nodes: { en: 'Nodes', pt: 'Nós' },
  links: { en: 'Links', pt: 'Enlaces' },
  text: { en: 'Text', pt: 'Texto' },
  counters: { en: 'Counters', pt: 'Contadores' },
};
/** An incident's last frames may be reported this long after its repair. */
const SETTLING_MS = 1000;

interface AppProps {
  /** Reaches the hub, and returns what sends to it. */
  open(listener: { link(link: Link): void; message(message: PageMessage): void }): Send;
  /** What a simulated lab adds: a button beside the speeds, a bar under them, and a form under Nodes. */
  simulated?(voice: Voice): Record<'back' | 'bar' | 'setup', ReactNode>;
}

export function App({ open, simulated }: AppProps): ReactElement {
  const [language, switchLanguage] = useLanguage();
  const [link, setLink] = useState<Link>('connecting');
  const [shown, setShown] = useState<{ scene: Scene; mayControl: boolean }>();
  const [inspection, setInspection] = useState<Inspection | null>(null);
  const [incidents, setIncidents] = useState<readonly Incident[]>([]);
  const [chosen, setChosen] = useState<number>();
  const [heard, setHeard] = useState<Evidence | null>(null);
  const [ended, setEnded] = useState<Lesson>();
  const [tab, setTab] = useState<Tab>('sequence');
  const [saver] = useState(() => new TableSaver());
  const panel = useRef<HTMLDivElement>(null);
  const latestLanguage = useRef(language);
  latestLanguage.current = language;
  const [send] = useState((): Send => open({ link: setLink, message: hear }));

  function hear(message: PageMessage): void {
    if (message.type === 'scene') setShown(message);
    else if (message.type === 'csv') saver.hear(message, send);
    else if (message.type === 'timeline') setIncidents(message.incidents);
    else if (message.type === 'evidence') {
      setHeard(message.evidence);
      // A simulation has gone back to before it.
      if (message.evidence === null) setChosen(undefined);
    } else if (message.type === 'lesson') saveReport(message.lesson);
    else if (message.type === 'ended') setEnded(message.lesson);
    else {
      setInspection(message.inspection);
      setTab('frame');
    }
  }

  function saveReport(lesson: Lesson): void {
    download('anel-lesson.html', 'text/html', lessonReport(lesson, latestLanguage.current, !!simulated));
  }

  const evidence = heard?.id === chosen ? heard : null;
  const last = shown?.scene.frames.at(-1);
  const settled = evidence?.repair && (last?.at ?? 0) > evidence.at + evidence.repair.tookMs + SETTLING_MS;
  useEffect(() => {
    if (chosen !== undefined) send({ type: 'evidence', id: chosen });
  }, [send, chosen, shown?.scene.timeline, settled || `${last?.id} ${last?.fate}`]);
  useEffect(() => {
    if (link !== 'open') saver.giveUp();
  }, [saver, link]);

  const voice = makeVoice(language, shown?.scene.nodes ?? []);
  const { t } = voice;
  const banner = <Banner link={link} voice={voice} />;
  if (!shown) return <main className="empty">{banner}</main>;

  const { scene, mayControl } = shown;
  const lab: Lab = {
    scene,
    voice,
    send,
    saveTable: (table, only) =>
      saver.save(only?.file ?? `anel-${table}`, { type: 'export', table, language, incident: only?.incident }, send),
  };
  function showIncident(id: number): void {
    setChosen(id);
    setTab('sequence');
    panel.current?.scrollIntoView({ block: 'nearest' });
  }
  const extra = simulated?.(voice);
  const panels: Record<Tab, ReactElement> = {
    sequence: <Sequence {...lab} evidence={evidence} onLive={() => setChosen(undefined)} />,
    timeline: <Timeline {...lab} incidents={incidents} onIncident={showIncident} />,
    frame: <Inspector {...lab} chosen={inspection} onFollow={() => setInspection(null)} />,
    nodes: <Nodes {...lab}>{extra?.setup}</Nodes>,
    links: <Network {...lab} />,
    text: <TextForm {...lab} />,
    counters: <CounterTable {...lab} />,
  };
  return (
    <div className="lab">
      <Header
        title={{ en: 'lab', pt: 'laboratório' }}
        voice={voice}
        speed={scene.speed}
        send={mayControl && !ended ? send : undefined}
        switchLanguage={switchLanguage}
      >
        {extra?.back}
      </Header>
      {banner}
      <main>
        {extra?.bar}
        <section className="stage" aria-label={t({ en: 'The ring', pt: 'O anel' })}>
          <Ring {...lab} />
          <Cargo {...lab} />
          <Totals {...lab} />
        </section>
        <section className="desk">
          <NewsList news={scene.news} voice={voice} onIncident={ended ? undefined : showIncident} />
          {ended ? (
            <SaveReport voice={voice} onPress={() => saveReport(ended)} />
          ) : (
            <>
              {mayControl && <TokenFaults {...lab} />}
              <nav className="tabs">
                {TABS.filter((one) => mayControl || !CONTROL_TABS.includes(one)).map((one) => (
                  <button type="button" key={one} aria-pressed={one === tab} onClick={() => setTab(one)}>
                    {t(TAB_WORDS[one])}
                  </button>
                ))}
              </nav>
              <div className="panel" ref={panel}>
                {panels[tab]}
              </div>
            </>
          )}
        </section>
      </main>
    </div>
  );
}

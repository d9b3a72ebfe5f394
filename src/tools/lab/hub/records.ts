import { makeVoice, type NamedSeat } from '../../../ui/words/voice.js';
import { csv, csvLines } from '../../figures/csv.js';
import type { StatusReport } from '../common/protocol.js';
import type { Answer, Lesson, NodeScene, Scene } from '../common/scene.js';
import { Archive, LINES_SHOWN, type Part } from './archive.js';
import type { Query } from './commands.js';
import { Counts } from './counts.js';
import { FrameHistory, type FrameHistoryContext, inspectionOf, RECENT_ROWS } from './frame-history.js';
import { ends, finished, folded, isDrawn } from './lines.js';
import { Narrator } from './narrator.js';
import { News } from './news.js';
import { counterTable, FRAME_COLUMNS, frameCells, newsTable } from './tables.js';

const NEWS_SHOWN = 30;
/** So that an incident's diagram fits on one sheet of the report. */
const REPORTED_AN_END = 12;

/** All that the lab keeps of a lesson, and its answers to a page's questions about that. */
export class Records {
  readonly news: News;
  readonly narrator: Narrator;
  readonly counts = new Counts();
  readonly history: FrameHistory;
  readonly #archive = new Archive();
  /** The ring that is being told of was there before the lab. */
  #underWay = false;

  constructor(
    private readonly seats: readonly NamedSeat[],
    private readonly context: Omit<FrameHistoryContext, 'settled' | 'retired'>,
  ) {
    this.news = new News(seats, context.now);
    this.narrator = new Narrator(
      this.news,
      seats.map(({ id }) => id),
      { linked: (ring, relinked) => this.counts.linked(ring, relinked, this.#underWay && !relinked) },
    );
    this.history = new FrameHistory({
      ...context,
      settled: (row, at) => {
        this.narrator.settled(row, at);
        this.counts.settled(row);
      },
      retired: (captures) => {
        this.news.timeline.retain(captures);
        this.#archive.add(captures.map(({ row }) => row));
      },
    });
  }

  /** `offset` turns the node's time into the ring's. `first`: the lab has only just reached the node. */
  hear(seat: number, report: StatusReport, offset: number, first: boolean): void {
    const { history } = this;
    const { now, standing } = report;
    const events = report.events.map((event) => ({ ...event, at: (event.at ?? now) + offset }));
    this.#underWay = first && standing.state === 'linked' && !events.some(({ event }) => event === 'ring');
    const { members, epoch } = standing;
    if (this.#underWay) events.push({ event: 'ring', members, epoch: epoch.join('.'), at: now + offset });
    for (const frame of report.sent) history.add({ ...frame, at: frame.at + offset });
    for (const arrival of report.arrivals) history.arrived({ ...arrival, at: arrival.at + offset });
    history.settle();
    this.counts.hear(seat, report);
    this.narrator.hearAll(seat, events, standing);
  }

  latest(): Pick<Scene, 'token' | 'frames' | 'sequence' | 'news' | 'totals' | 'timeline'> {
    const { history, news } = this;
    // Resends fold into one line, so more frames are taken than there are lines.
    const recent = history.rows(2 * LINES_SHOWN, ({ kind }) => isDrawn(kind));
    const older = recent.length === history.length ? this.#archive.sequence : [];
    return {
      token: history.token(),
      frames: history.rows(LINES_SHOWN),
      sequence: finished(folded([...older, ...recent])).slice(-LINES_SHOWN),
      news: news.items.slice(-NEWS_SHOWN),
      totals: this.counts.totals,
      timeline: news.timeline.revision,
    };
  }

  answer(query: Query, nodes: readonly NodeScene[]): Answer {
    const { history } = this;
    const { timeline } = this.news;
    switch (query.type) {
      case 'inspect': {
        const retained = timeline.capture(query.id);
        return { type: 'inspection', inspection: retained ? inspectionOf(retained) : history.inspect(query.id) };
      }
      case 'evidence':
        return { type: 'evidence', evidence: timeline.evidence(query.id, history.rows()) };
      case 'timeline':
        return { type: 'timeline', incidents: timeline.incidents };
      case 'lesson':
        return { type: 'lesson', lesson: this.lesson(nodes) };
      case 'export':
        return { type: 'csv', table: query.table, ...this.#table(query, nodes) };
    }
  }

  #table(
    { table, language, from, incident }: Extract<Query, { type: 'export' }>,
    nodes: readonly NodeScene[],
  ): { text: string; next?: number | undefined } {
    const voice = makeVoice(language, this.seats);
    if (table === 'counters') return { text: csv(counterTable(nodes), language) };
    if (table === 'news') return { text: csv(newsTable(this.news.items, voice), language) };
    const { rows, next }: Part =
      from === undefined
        ? { rows: this.history.rows(RECENT_ROWS) }
        : this.#archive.part(
            this.history.rows(),
            from,
            incident === undefined ? () => true : this.news.timeline.covers(incident),
          );
    const cells = rows.map((row) => frameCells(row, voice));
    return { text: from ? csvLines(cells, language) : csv([FRAME_COLUMNS, ...cells], language), next };
  }

  lesson(nodes: readonly NodeScene[]): Lesson {
    const { narrator, counts } = this;
    const { timeline, items } = this.news;
    const recent = this.history.rows();
    const incidents = timeline.incidents.map((incident) => ({
      ...incident,
      sequence: ends(timeline.evidence(incident.id, recent)?.sequence ?? [], REPORTED_AN_END),
    }));
    return {
      lengthMs: this.context.now(),
      nodes,
      totals: counts.totals,
      rings: narrator.rings,
      incidents,
      messages: counts.messages(nodes.map(({ id }) => id)),
      results: narrator.results,
      news: items,
    };
  }
}

import { expect, test } from 'vitest';
import { type Handout, handoutFiles, handoutPage } from '../../../src/tools/figures/page.js';
import { ringSvg } from '../../../src/tools/figures/ring.js';

const nodesOf = (count: number) => Array.from({ length: count }, (_, id) => ({ id, name: `n${id}` }));

test("a user's text stays text in every block, and each link saves its own file", () => {
  const text = '</svg><script>"\'&\ud800';
  const rows = Array.from({ length: 20 }, () => ({ time: text, lap: [0, 1, 0], label: text }));
  const ring = { title: text, nodes: [{ id: 0, name: text }], members: [0] };
  const blocks: Handout['sections'][0]['blocks'] = [
    { kind: 'text', text },
    { kind: 'facts', facts: [[text, text]] },
    { kind: 'table', file: text, head: [text], rows: [[text], [1.5]] },
    { kind: 'table', file: 'long', head: [text], rows: [], folded: text },
    { kind: 'sequence', file: 'hand', caption: text, diagram: { lanes: [text, text], rows } },
    { kind: 'rings', rings: [{ file: 'ring', caption: text, ring }] },
  ];
  const handout = { title: text, lead: text, sections: [{ heading: text, blocks }] };
  const page = handoutPage(handout, 'pt');
  expect(page).not.toContain('<script');
  expect(page).toContain('>1,5');
  // The diagram in three pieces, and the ring.
  expect(page.match(/<\/svg>/g)).toHaveLength(4);
  const saved = [...page.matchAll(/href="data:[^,]*,([^"]*)"/g)].map(([, data]) => decodeURIComponent(data));
  expect(saved).toEqual(
    handoutFiles(handout, 'pt').map((file) => file.text.replace('\ud800', '\ufffd').replace('\ud800', '\ufffd')),
  );
  expect(saved).toHaveLength(4);
});

test('arrows run the way the token does, and a node off the ring is dashed', () => {
  const sweeps = (members: number[]) =>
    [...ringSvg({ title: '', nodes: nodesOf(4), members }).matchAll(/A\d+,\d+ 0 \d (\d)/g)]
      .map(([, sweep]) => sweep)
      .join('');
  expect([sweeps([0, 1, 2, 3]), sweeps([3, 2, 1, 0]), sweeps([1, 3]), sweeps([2])]).toEqual([
    '1111',
    '0000',
    '11',
    '1',
  ]);
  const large = ringSvg({ title: '', nodes: nodesOf(32), members: [...Array(30).keys()] });
  expect(large.match(/<circle[^>]*dasharray/g)).toHaveLength(2);
});

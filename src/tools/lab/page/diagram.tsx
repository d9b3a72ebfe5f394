import { type ReactElement, useEffect, useRef, useState } from 'react';
import { ROW_HEIGHT, type Sequence, SequenceParts } from '../../figures/sequence.js';

interface DiagramProps {
  sequence: Sequence;
  /** One for each row. A row that has a `name` can be chosen. */
  keys: readonly { id: number; name?: string }[];
  label: string;
  /** It opens at its first row, where a live one keeps to its last. */
  fromTop?: boolean;
  onChoose?(id: number): void;
}

/** A sequence diagram whose rows scroll under the names. The markup comes from SequenceParts, which escapes every text. */
export function Diagram({ sequence, keys, label, fromTop, onChoose }: DiagramProps): ReactElement {
  const [width, setWidth] = useState(560);
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // Drawn in units of a sixteenth of the page's letters, so that it grows with them and never shrinks on a phone.
    const observer = new ResizeObserver(([entry]) => {
      if (!entry?.contentRect.width) return;
      setWidth(Math.round((entry.contentRect.width * 16) / Number.parseFloat(getComputedStyle(entry.target).fontSize)));
    });
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  const parts = new SequenceParts(sequence, width);
  const drawn = (markup: string): ReactElement => <g dangerouslySetInnerHTML={{ __html: markup }} />;
  return (
    <div className="diagram" ref={box}>
      <svg viewBox={`0 0 ${width} ${parts.headHeight}`} aria-hidden="true">
        {drawn(parts.head())}
      </svg>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
      <div className={fromTop ? 'scroll' : 'scroll live'} tabIndex={0}>
        <svg viewBox={`0 0 ${width} ${parts.bodyHeight}`} aria-label={label}>
          {drawn(parts.lanes())}
          {sequence.rows.map((row, at) => {
            const { id = at, name } = keys[at] ?? {};
            return (
              <g key={id} transform={`translate(0 ${at * ROW_HEIGHT})`}>
                {drawn(parts.row(row))}
                {name && (
                  // biome-ignore lint/a11y/useSemanticElements: SVG has no button.
                  <rect
                    className="frame"
                    y="2"
                    width={width}
                    height={ROW_HEIGHT}
                    role="button"
                    tabIndex={0}
                    aria-label={name}
                    onClick={() => onChoose?.(id)}
                    onKeyDown={({ key }) => key === 'Enter' && onChoose?.(id)}
                  />
                )}
              </g>
            );
          })}
        </svg>
      </div>
    </div>
  );
}

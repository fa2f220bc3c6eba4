import { Path, Svg, View } from '@react-pdf/renderer';
import type { ReactElement } from 'react';
import type { Translator } from '@/lib/language/translate';
import type { Flow, FlowEnd } from '@/lib/register/evidence/flow';
import { COLOURS, Heading, Words } from '../../pdf/elements';

const BOX = { width: 150, height: 30, gap: 6 };
const LINK = 34;
const SHOWN = 5;
const ONE_LINE = { maxLines: 1, textOverflow: 'ellipsis' } as const;

function boxesOf(ends: FlowEnd[], t: Translator): { title: string; note: string }[] {
  const boxes = ends.map(({ system, datasets }) => ({
    title: system,
    note: t('count.datasets', { count: datasets.length }),
  }));
  return boxes.length > SHOWN
    ? [...boxes.slice(0, SHOWN - 1), { title: t('flow.more', { count: boxes.length - SHOWN + 1 }), note: '' }]
    : boxes;
}

/** Systems read on the left, the activity in the middle, systems written on the right. */
export function FlowPicture({ name, flow, t }: { name: string; flow: Flow; t: Translator }): ReactElement {
  const reads = boxesOf(flow.reads, t);
  const writes = boxesOf(flow.writes, t);
  const step = BOX.height + BOX.gap;
  const height = Math.max(reads.length, writes.length, 1.4) * step;
  const column = (boxes: typeof reads): ReactElement => (
    <View style={{ width: BOX.width, gap: BOX.gap }}>
      {boxes.map(({ title, note }) => (
        <View
          key={title}
          style={{
            height: BOX.height,
            borderWidth: 0.6,
            borderColor: COLOURS.rule,
            borderRadius: 3,
            paddingHorizontal: 6,
            justifyContent: 'center',
          }}
        >
          <Words size={7.5} style={ONE_LINE}>
            {title}
          </Words>
          <Words size={6.5} colour={COLOURS.quiet}>
            {note}
          </Words>
        </View>
      ))}
    </View>
  );
  const links = (count: number, inward: boolean): ReactElement => (
    <Svg width={LINK} height={height}>
      {Array.from({ length: count }, (_, index) => {
        const outer = height / 2 + (index - (count - 1) / 2) * step;
        const [from, to] = inward ? [outer, height / 2] : [height / 2, outer];
        const d = `M0 ${from} C14 ${from} 14 ${to} ${LINK - 6} ${to} L${LINK - 1} ${to} M${LINK - 5} ${to - 2.5} L${LINK - 1} ${to} L${LINK - 5} ${to + 2.5}`;
        return <Path key={d} d={d} stroke={COLOURS.quiet} strokeWidth={0.6} fill="none" />;
      })}
    </Svg>
  );
  return (
    <View wrap={false}>
      <Heading>{t('flow.title')}</Heading>
      <View style={{ flexDirection: 'row', alignItems: 'center', height }}>
        {column(reads)}
        {links(reads.length, true)}
        <View style={{ flex: 1, padding: 6, borderRadius: 3, backgroundColor: COLOURS.accent }}>
          <Words
            size={7.5}
            bold
            colour="#ffffff"
            style={{ textAlign: 'center', maxLines: 3, textOverflow: 'ellipsis' }}
          >
            {name}
          </Words>
        </View>
        {links(writes.length, false)}
        {column(writes)}
      </View>
    </View>
  );
}
